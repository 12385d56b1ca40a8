#include "passes/module/ties.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/SetVector.h>

namespace lusv::passes {

using ir::Op;
using ir::Value;

void Ties::add(llvm::ArrayRef<Value> chosen, llvm::ArrayRef<Value> conditions,
               llvm::function_ref<bool(const ir::Stream&)> isGiven) {
  llvm::DenseMap<Value, unsigned> positions;
  for (const Value value : chosen)
    positions.try_emplace(value, positions.size());
  llvm::IntEqClasses groups(positions.size());
  std::vector<std::pair<unsigned, Value>> found;
  llvm::SetVector<Value> conjuncts(conditions.begin(), conditions.end());
  for (size_t next = 0; next < conjuncts.size(); ++next) {
    if (system_.op(conjuncts[next]) == Op::And) {
      conjuncts.insert_range(system_.operands(conjuncts[next]));
      continue;
    }
    std::optional<unsigned> group;
    std::vector<Value> given;
    llvm::SetVector<Value> cone;
    cone.insert(conjuncts[next]);
    for (size_t done = 0; done < cone.size(); ++done) {
      const Value value = cone[done];
      if (const auto own = positions.find(value); own != positions.end())
        group = groups.join(group.value_or(own->second), own->second);
      else if ((system_.op(value) == Op::Input && !ties_.contains(value)) ||
               (system_.op(value) == Op::Wire && isGiven(system_.stream(value))))
        given.push_back(value);
      else
        cone.insert_range(reads(value));
    }
    for (const Value value : group ? given : std::vector<Value>())
      found.emplace_back(*group, value);
  }
  std::vector<llvm::SetVector<Value>> tied(positions.size());
  for (const auto& [group, value] : found)
    tied[groups.findLeader(group)].insert(value);
  for (const auto& [value, position] : positions)
    if (const auto& own = tied[groups.findLeader(position)]; !own.empty())
      llvm::append_range(ties_[value], own);
}

llvm::ArrayRef<Value> Ties::reads(Value value) const {
  const auto found = system_.op(value) == Op::Input ? ties_.find(value) : ties_.end();
  return found == ties_.end() ? system_.operands(value) : llvm::ArrayRef(found->second);
}

void Ties::reportCycles(const ir::Rules& rules, ir::Diagnostics& diagnostics) const {
  llvm::DenseMap<Value, bool> isOpen;
  for (const Value root : llvm::make_first_range(ties_)) {
    std::vector<std::pair<Value, size_t>> path;
    if (isOpen.try_emplace(root, true).second)
      path.emplace_back(root, 0);
    while (!path.empty()) {
      auto& [value, done] = path.back();
      if (done == reads(value).size()) {
        isOpen[value] = false;
        path.pop_back();
        continue;
      }
      const Value next = reads(value)[done++];
      if (isOpen.try_emplace(next, true).second) {
        path.emplace_back(next, 0);
      } else if (isOpen[next]) {
        auto step = llvm::find_if(path, [&](const auto& each) { return each.first == next; });
        step = std::find_if(step, path.end(),
                            [&](const auto& each) { return system_.op(each.first) == Op::Input; });
        const ir::Stream& free = system_.stream(step->first);
        const ir::Stream& given = system_.stream(reads(step->first)[step->second - 1]);
        const std::string message = "'" + given.name + "' depends on '" + free.name +
                                    "' with no 'pre' between, and a contract or condition ties '" +
                                    free.name + "' to it";
        const ir::Location& at = given.definition ? given.definition : given.location;
        if (rules.solvesCycles)
          diagnostics.warning(at, message);
        else
          diagnostics.error(at, message);
        diagnostics.attachNote(free.location, "that value is chosen here");
        return;
      }
    }
  }
}

} // namespace lusv::passes
