#include "backend/realize/responder.h"

#include "backend/realize/projection.h"
#include "backend/realize/terms.h"
#include "ir/cone.h"
#include "ir/tuning.h"
#include "passes/folder.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::backend {

using ir::Op;
using ir::Value;

Responder::Responder(Smt& smt, Arena& arena, const Part& part, Patches& patches)
    : asker(smt, arena.system, arena.theories), arena_(arena), system_(arena.system), part_(part),
      patches_(patches) {
  for (const Duty& duty : part.duties)
    add(duty.formula);
}

void Responder::add(Value formula) {
  const Value selector = newUnknown(system_);
  obligations.push_back({formula, selector, readAmong(system_, formula, part_.outputs)});
  asker.add(system_.any({system_.make(Op::Not, selector), formula}));
}

std::vector<Value> Responder::selectors() const {
  std::vector<Value> all;
  all.reserve(obligations.size());
  for (const Obligation& each : obligations)
    all.push_back(each.selector);
  return all;
}

std::vector<uint32_t> Responder::neededObligations() {
  std::vector<uint32_t> positions;
  for (const auto [position, each] : llvm::enumerate(obligations))
    if (asker.answer().needed(each.selector))
      positions.push_back(position);
  return positions;
}

std::vector<Value> Responder::situation(Solver& challenge) {
  auto seen = llvm::to_vector(llvm::concat<const Value>(part_.latches, part_.inputs));
  for (size_t i = 0; arena_.theories.functions && i < obligations.size(); ++i)
    for (const Value value : ir::stepCone(system_, obligations[i].formula))
      if (system_.op(value) == Op::Apply && readAmong(system_, value, part_.outputs).empty())
        seen.push_back(value);
  std::vector<Value> equations;
  for (const Value each : seen)
    equations.push_back(
        passes::Folder(system_).make(Op::Eq, {each, system_.makeConstant(challenge.value(each))}));
  return equations;
}

bool Responder::respond(Solver& challenge) {
  std::vector<Value> given = selectors();
  llvm::append_range(given, situation(challenge));
  // As many outputs as can keep the strategy's values do.
  std::vector<Value> kept;
  kept.reserve(part_.outputs.size());
  for (const Value output : part_.outputs)
    kept.push_back(passes::Folder(system_).make(
        Op::Eq, {output, system_.makeConstant(challenge.value(output))}));
  while (!asker.isPossible(llvm::to_vector(llvm::concat<Value>(given, kept))))
    if (std::erase_if(kept, [&](Value each) { return asker.answer().needed(each); }) == 0)
      return false;

  llvm::SetVector<Value> changed;
  for (const Value output : part_.outputs)
    if (challenge.value(output) != asker.answer().value(output))
      changed.insert(output);
  const auto isChanged = [&](Value each) { return changed.contains(each); };
  const auto isNumber = [&](Value each) { return !system_.type(each).isBool(); };
  bool isPatched = false;
  while (!changed.empty()) {
    std::vector<Value> group = grouped({changed.front()}, isChanged);
    if (llvm::any_of(group, [&](Value each) {
          return isNumber(each) && patches_.count(each) >= tuning::gameMostLonePatches;
        }))
      group = grouped(group, [&](Value each) { return isChanged(each) || isNumber(each); });
    changed.set_subtract(group);
    isPatched |= patch(challenge, std::move(group));
  }
  // The solver has then changed an unknown function of the outputs, which is not the component's.
  if (!isPatched)
    throw Inexpressible();
  return true;
}

/// With those that share an obligation with them, and so on.
std::vector<Value> Responder::grouped(std::vector<Value> outputs,
                                      llvm::function_ref<bool(Value)> mayJoin) const {
  llvm::SetVector<Value, std::vector<Value>> group(outputs.begin(), outputs.end());
  for (size_t known = 0; std::exchange(known, group.size()) != group.size();)
    for (const Obligation& each : obligations)
      if (llvm::any_of(each.outputs, [&](Value output) { return group.contains(output); }))
        group.insert_range(llvm::make_filter_range(each.outputs, mayJoin));
  return group.takeVector();
}

bool Responder::patch(Solver& challenge, std::vector<Value> outputs) {
  Patches::Patch made;
  std::vector<Value> affected;
  for (const auto [position, each] : llvm::enumerate(obligations)) {
    if (llvm::none_of(each.outputs, [&](Value own) { return llvm::is_contained(outputs, own); }))
      continue;
    affected.push_back(each.formula);
    if (position >= part_.duties.size())
      made.avoidsLosing = made.avoidsLosing || !challenge.holds(each.formula);
    else if (!challenge.holds(each.formula))
      made.duties.push_back(each.formula);
  }
  if (made.duties.empty() && !made.avoidsLosing)
    return false;
  made.terms = projectOut(system_, asker.answer(), system_.all(affected), outputs).terms;
  patches_.add(std::move(made));
  return true;
}

} // namespace lusv::backend
