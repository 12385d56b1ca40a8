#include "backend/realize/exclusions.h"

#include "backend/smt/substitute.h"
#include "ir/cone.h"
#include "passes/folder.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {

using ir::Op;
using ir::Value;

void Exclusions::add(Exclusion exclusion) {
  (exclusion.isLost ? lost_ : unreachable_).push_back(all_.size());
  all_.push_back(std::move(exclusion));
}

void Exclusions::restOn(llvm::ArrayRef<uint32_t> obligations, Exclusion& exclusion) const {
  for (const uint32_t position : obligations) {
    if (position < part_.duties.size()) {
      exclusion.duties.push_back(position);
      continue;
    }
    const uint32_t earlier = exclusion.set.into.emplace_back(lost_[position - part_.duties.size()]);
    exclusion.depth = std::max(exclusion.depth, all_[earlier].depth + 1);
  }
}

Value Exclusions::obligationsOf(const Exclusion& exclusion) const {
  std::vector<Value> formulas;
  formulas.reserve(exclusion.duties.size());
  for (const uint32_t duty : exclusion.duties)
    formulas.push_back(part_.duties[duty].formula);
  for (const uint32_t earlier : exclusion.set.into)
    formulas.push_back(passes::Folder(system_).negate(arena_.next(all_[earlier].set.states)));
  return system_.all(formulas);
}

std::optional<ir::Trace> Exclusions::startIn(Value states) {
  ir::ValueMap starts;
  for (const Value latch : part_.latches)
    if (system_.init(latch))
      starts[latch] = system_.init(latch);
  if (substitute(system_, states, starts) == system_.boolean(false) ||
      !asker_.isPossible({arena_.initial(part_), states}))
    return std::nullopt;
  const auto value = [&](Value each) { return asker_.answer().value(each); };
  ir::Trace start = ir::zeroTrace(arena_.game.system, 0);
  for (const Value latch : part_.latches)
    start.initial[system_.index(latch)] = value(latch);
  for (const Value each : ir::stepCone(system_, states)) {
    if (system_.op(each) != Op::Apply)
      continue;
    const auto arguments = llvm::map_to_vector(system_.operands(each), value);
    start.functions[system_.index(each)][{arguments.begin(), arguments.end()}] = value(each);
  }
  return start;
}

std::optional<Exclusion> Exclusions::unreachableAround(std::vector<Value> literals) {
  passes::Folder fold(system_);
  std::vector<Value> given = responder_.selectors();
  given.resize(part_.duties.size());
  given.push_back(arena_.assumption);
  for (const uint32_t earlier : unreachable_)
    given.push_back(fold.negate(all_[earlier].set.states));
  std::optional<Exclusion> found;
  const auto isClosed = [&](std::vector<Value>& some) {
    const Value states = fold.all(some);
    std::vector<Value> assuming = given;
    assuming.push_back(fold.negate(states));
    for (const Value literal : some)
      assuming.push_back(arena_.next(literal));
    if (startIn(states) || asker_.isPossible(assuming))
      return false;
    found = {some, {states}, false, responder_.neededObligations()};
    for (const uint32_t earlier : unreachable_)
      if (asker_.answer().needed(fold.negate(all_[earlier].set.states)))
        found->besides.push_back(earlier);
    return true;
  };
  if (isClosed(literals))
    shrink(literals, isClosed);
  return found;
}

/// The evidence knows nothing of reachability. Each set just leaves out what it does not speak of,
/// and a step into it may then be one into a lost set that it has left out.
std::vector<LosingSet> Exclusions::evidence(ir::Guarantees& used) const {
  llvm::SetVector<uint32_t> needed;
  needed.insert(all_.size() - 1);
  for (size_t done = 0; done < needed.size(); ++done) {
    const Exclusion& each = all_[needed[done]];
    needed.insert_range(llvm::concat<const uint32_t>(each.set.into, each.besides));
    for (const uint32_t duty : each.duties)
      used.push_back(part_.duties[duty].guarantee);
  }
  const auto outside = [&](uint32_t each) { return system_.make(Op::Not, all_[each].set.states); };
  std::vector<Value> invariants;
  for (const uint32_t each : unreachable_)
    if (needed.contains(each))
      invariants.push_back(outside(each));

  std::vector<LosingSet> sets;
  llvm::DenseMap<uint32_t, uint32_t> positions;
  for (const uint32_t number :
       llvm::make_filter_range(lost_, [&](uint32_t each) { return needed.contains(each); })) {
    LosingSet& set = sets.emplace_back(all_[number].set);
    std::vector<Value> conjuncts{set.states, system_.all(invariants)};
    llvm::append_range(conjuncts, llvm::map_range(all_[number].besides, outside));
    set.states = passes::Folder(system_).all(conjuncts);
    llvm::SetVector<uint32_t> into(set.into.begin(), set.into.end());
    if (set.rank)
      into.insert_range(all_[number].besides);
    for (size_t done = 0; done < into.size(); ++done)
      into.insert_range(all_[into[done]].besides);
    set.into.clear();
    for (const uint32_t earlier : into)
      if (all_[earlier].isLost)
        set.into.push_back(positions.at(earlier));
    positions[number] = sets.size() - 1;
  }
  return sets;
}

} // namespace lusv::backend
