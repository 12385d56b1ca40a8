#include "backend/realize/challenger.h"

#include "backend/smt/substitute.h"
#include "passes/folder.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

Challenger::Challenger(Smt& smt, Arena& arena, const Part& part, const Patches& patches)
    : arena_(arena), system_(arena.system), part_(part), patches_(patches),
      asker_(smt, arena.system, arena.theories), duties_(part.allDuties(system_)), kept_(duties_) {
  asker_.add(arena.assumption);
}

void Challenger::exclude(Value states) {
  const Value outside = excluded_.emplace_back(system_.make(Op::Not, states));
  asker_.add(outside);
  for (EarlierStep& step : earlier_)
    asker_.add(substitute(system_, outside, step.images));
}

void Challenger::addAvoidance(Value duty) { kept_ = system_.all({kept_, duty}); }

Solver* Challenger::find(std::vector<Value> assuming) {
  for (; facts_ < patches_.facts().size(); ++facts_)
    asker_.add(patches_.facts()[facts_]);
  llvm::append_range(assuming, patches_.assumptions());
  assuming.push_back(system_.make(Op::Not, kept_));
  return asker_.isPossible(assuming) ? &asker_.answer() : nullptr;
}

/// Runs are unrolled backwards, so that the strategy is stated once, for their last step.
void Challenger::addEarlierStep() {
  EarlierStep step{ir::ValueMap(), newUnknown(system_)};
  for (const Value each : llvm::concat<const Value>(part_.latches, part_.inputs, part_.outputs))
    step.images[each] = newUnknown(system_, system_.type(each));
  const auto then = [&](Value term) { return substitute(system_, term, step.images); };
  std::vector<Value> conditions{then(arena_.assumption), then(duties_)};
  for (const Value latch : part_.latches)
    conditions.push_back(
        system_.make(Op::Eq, {earlier_.empty() ? latch : earlier_.back().images.at(latch),
                              then(system_.next(latch))}));
  asker_.add(system_.make(Op::Implies, {step.isTaken, system_.all(conditions)}));
  for (const Value outside : excluded_)
    asker_.add(then(outside));
  earlier_.push_back(std::move(step));
}

Solver* Challenger::after(uint32_t steps) {
  while (earlier_.size() < steps)
    addEarlierStep();
  const Value start = arena_.initial(part_);
  std::vector<Value> assuming{steps == 0 ? start
                                         : substitute(system_, start, earlier_[steps - 1].images)};
  for (uint32_t step = 0; step < steps; ++step)
    assuming.push_back(earlier_[step].isTaken);
  return find(std::move(assuming));
}

ir::Trace Challenger::trace(uint32_t steps) {
  const auto valueAt = [&](Value variable, uint32_t step) {
    return asker_.answer().value(step == steps ? variable
                                               : earlier_[steps - 1 - step].images.at(variable));
  };
  ir::Trace run = ir::zeroTrace(arena_.game.system, steps + 1);
  for (const Value latch : part_.latches)
    run.initial[system_.index(latch)] = valueAt(latch, 0);
  for (uint32_t step = 0; step <= steps; ++step)
    for (const Value input : llvm::concat<const Value>(part_.inputs, part_.outputs))
      run.inputs[step][system_.index(input)] = valueAt(input, step);
  return run;
}

Solver* Challenger::at(llvm::ArrayRef<ir::Scalar> values) {
  std::vector<Value> assuming;
  for (const auto [variable, value] :
       llvm::zip(llvm::concat<const Value>(part_.latches, part_.inputs), values))
    assuming.push_back(
        passes::Folder(system_).make(Op::Eq, {variable, system_.makeConstant(value)}));
  return find(std::move(assuming));
}

} // namespace lusv::backend
