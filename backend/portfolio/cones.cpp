#include "backend/portfolio/cones.h"

#include "backend/smt/theories.h"
#include "ir/cone.h"
#include "ir/tuning.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/IntEqClasses.h>

#include <numeric>

namespace lusv::backend {

using ir::Value;

std::vector<std::vector<uint32_t>>
separateCones(const ir::System& system, llvm::ArrayRef<ir::Target> targets, unsigned mostGroups) {
  std::vector<Value> roots;
  for (const ir::Target& target : targets)
    llvm::append_range(roots, target.cases);
  const std::vector<Value> cone = ir::fullCone(system, roots);

  // Inputs, constants and the latch for the first step are shared without tying anything together.
  std::vector<bool> hasState(system.size());
  llvm::IntEqClasses classes(system.size() + targets.size());
  const auto tie = [&](uint32_t user, llvm::ArrayRef<Value> used) {
    for (const Value each : used)
      if (hasState[each.id])
        classes.join(user, each.id);
  };
  for (const Value value : cone) {
    hasState[value.id] = system.op(value) == ir::Op::Latch
                             ? !system.constant(system.next(value))
                             : llvm::any_of(system.operands(value),
                                            [&](Value each) -> bool { return hasState[each.id]; });
    tie(value.id, system.operands(value));
  }
  for (const Value value : cone)
    if (system.op(value) == ir::Op::Latch)
      tie(value.id, system.next(value));
  for (const auto [i, target] : llvm::enumerate(targets))
    tie(system.size() + i, target.cases);
  classes.compress();
  std::vector<size_t> sizes(classes.getNumClasses());
  for (const Value value : cone)
    ++sizes[classes[value.id]];

  std::vector<std::vector<uint32_t>> groups(mostGroups);
  llvm::DenseMap<unsigned, size_t> large;
  for (uint32_t i = 0; i < targets.size(); ++i) {
    const unsigned own = classes[system.size() + i];
    // Small cones are not worth a process each, but one of them may be hard, so they stay apart.
    groups[sizes[own] < tuning::coneLeastValues
               ? mostGroups - 1
               : large.try_emplace(own, large.size()).first->second % std::max(mostGroups - 1, 1U)]
        .push_back(i);
  }
  llvm::erase_if(groups, [](const auto& group) { return group.empty(); });
  return groups;
}

std::vector<std::vector<uint32_t>> separateTheories(const ir::System& system, bool splits) {
  std::vector<uint32_t> all(system.targets.size()), tame;
  std::iota(all.begin(), all.end(), 0);
  if (!splits || all.size() < 2)
    return {all};
  llvm::DenseMap<Value, llvm::SmallVector<Value, 2>> users;
  std::vector<Value> stack;
  for (const Value value : ir::fullCone(system, ir::verdictRoots(system))) {
    for (const Value operand : system.operands(value))
      users[operand].push_back(value);
    if (system.op(value) == ir::Op::Latch)
      users[system.next(value)].push_back(value);
    if (Theories::isHard(system, value))
      stack.push_back(value);
  }
  std::vector<bool> isHard(system.size());
  while (!stack.empty()) {
    const Value value = stack.back();
    stack.pop_back();
    if (!isHard[value.id])
      llvm::append_range(stack, users[value]);
    isHard[value.id] = true;
  }
  const auto hasHard = [&](llvm::ArrayRef<Value> roots) {
    return llvm::any_of(roots, [&](Value each) -> bool { return isHard[each.id]; });
  };
  llvm::copy_if(all, std::back_inserter(tame),
                [&](uint32_t target) { return !hasHard(system.targets[target].cases); });
  if (tame.empty() || tame == all || hasHard(ir::assumptionConditions(system)))
    return {all};
  return {tame, all};
}

} // namespace lusv::backend
