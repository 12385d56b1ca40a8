#include "backend/engines/sim/breadth_first.h"

#include "ir/cone.h"
#include "ir/replay.h"
#include "ir/tuning.h"

#include <llvm/Support/xxhash.h>

#include <set>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

std::vector<Value> rootsOf(const ir::System& system) {
  std::vector<Value> roots = ir::verdictRoots(system);
  llvm::append_range(roots, llvm::concat<const Value>(system.latches(), system.inputs()));
  return roots;
}

/// The constants that an input, or a latch that delays it, is compared with.
std::set<int64_t> valuesFor(const ir::System& system, Value input) {
  if (system.type(input).isBool())
    return {0, 1};
  const auto isIt = [&](Value each) {
    return each == input || (system.op(each) == Op::Latch && system.next(each) == input);
  };
  std::set<int64_t> values;
  for (uint32_t id = 0; id < system.size(); ++id) {
    const llvm::ArrayRef<Value> sides = system.operands({id});
    const Op op = system.op({id});
    if ((op != Op::Eq && op != Op::Le && op != Op::Lt) || llvm::none_of(sides, isIt))
      continue;
    for (const Value side : sides)
      if (const ir::Scalar* constant = system.constant(side);
          constant && constant->asInt().fits_sint_p())
        values.insert(constant->asInt().get_si());
  }
  return values;
}

} // namespace

BreadthFirstSearch::BreadthFirstSearch(EvidenceStore& store)
    : store_(store), system_(store.system()),
      evaluator_(system_, rootsOf(system_),
                 [this](uint32_t function, llvm::ArrayRef<ir::Scalar>) {
                   return ir::Scalar::zero(system_.functions()[function].result);
                 }),
      targets_(store.openTargets()), arrivals_(1) {
  const auto isWhole = [&](Value each) {
    return system_.type(each).isBool() || system_.type(each).isInt();
  };
  if (!llvm::all_of(llvm::concat<const Value>(system_.latches(), system_.inputs()), isWhole))
    return;
  for (const Value latch : system_.latches())
    start_.push_back(static_cast<int32_t>(evaluator_.getSmall(latch).value_or(0)));
  chooseInputs();
  if (choices_.size() > 1)
    queue_.push_back(start_);
}

void BreadthFirstSearch::chooseInputs() {
  choices_.resize(1);
  for (const Value input : system_.inputs()) {
    if (tied_.contains(input))
      continue;
    chosen_.push_back(input);
    const std::set<int64_t> values = valuesFor(system_, input);
    if (choices_.size() * values.size() > tuning::breadthFirstMostChoices || values.empty())
      return choices_.clear();
    for (const std::vector<int64_t>& shorter : std::exchange(choices_, {}))
      for (const int64_t value : values)
        choices_.emplace_back(shorter).push_back(value);
  }
}

bool BreadthFirstSearch::advance() {
  llvm::erase_if(targets_, [&](uint32_t target) {
    return !store_.isOpen(target) || store_.hasLongTrace(target);
  });
  if (targets_.empty() || arrivals_.size() > tuning::breadthFirstMostStates ||
      queue_.size() * system_.latches().size() > tuning::breadthFirstMostQueued)
    queue_.clear();
  size_t done = 0;
  for (; done < tuning::breadthFirstStatesPerTurn && !queue_.empty(); ++done) {
    expand(queue_.front(), arrivals_.size() - queue_.size());
    queue_.pop_front();
  }
  store_.smt.charge(std::exchange(evaluations_, 0) *
                    (evaluator_.costPerStep() + 4 * system_.latches().size()) /
                    tuning::operationsPerUnit);
  return done != 0;
}

void BreadthFirstSearch::enter(const std::vector<int32_t>& state) {
  for (const auto [latch, value] : llvm::zip(system_.latches(), state))
    evaluator_.setSmall(latch, value);
}

void BreadthFirstSearch::take(uint32_t choice) {
  for (const auto [input, value] : llvm::zip(chosen_, choices_[choice]))
    evaluator_.setSmall(input, value);
  evaluations_ += tied_.evaluate(evaluator_);
}

void BreadthFirstSearch::expand(const std::vector<int32_t>& state, uint32_t number) {
  const auto holds = [&](Value each) { return evaluator_.holds(each); };
  std::vector<int32_t> next(state.size());
  for (uint32_t choice = 0; choice < choices_.size(); ++choice) {
    enter(state);
    take(choice);
    if (!llvm::all_of(system_.assumptions,
                      [&](const ir::Assumption& each) { return holds(each.condition); }))
      continue;
    llvm::SmallVector<uint32_t> reached;
    for (size_t i = targets_.size(); i-- > 0;) {
      if (llvm::any_of(system_.targets[targets_[i]].cases, holds)) {
        reached.push_back(targets_[i]);
        targets_.erase(targets_.begin() + i);
      }
    }
    bool fits = true;
    for (const auto [latch, value] : llvm::zip(system_.latches(), next)) {
      const std::optional<int64_t> small = evaluator_.getSmall(system_.next(latch));
      value = static_cast<int32_t>(small.value_or(0));
      fits &= small == value;
    }
    const llvm::StringRef bytes(reinterpret_cast<const char*>(next.data()),
                                next.size() * sizeof next[0]);
    // The set keeps the highest keys for itself.
    if (fits && seen_.insert(llvm::xxh3_64bits(bytes) >> 1).second) {
      queue_.push_back(next);
      arrivals_.push_back({number, choice});
    }
    for (const uint32_t target : reached)
      report(target, {number, choice});
  }
}

void BreadthFirstSearch::report(uint32_t target, Arrival last) {
  std::vector<uint32_t> way{last.choice};
  for (Arrival step = last; step.from != 0; step = arrivals_[step.from])
    way.push_back(arrivals_[step.from].choice);
  ir::Trace trace = ir::zeroTrace(system_, 0);
  enter(start_);
  for (const uint32_t choice : llvm::reverse(way)) {
    take(choice);
    std::vector<ir::Scalar>& row = trace.inputs.emplace_back();
    for (const Value input : system_.inputs())
      row.push_back(evaluator_.get(input));
    evaluator_.advance();
  }
  // A very long run is left to the guided search, which makes one that can be read. Ties can settle
  // otherwise than they did in the search.
  if (trace.length() <= tuning::breadthFirstLongestTrace &&
      store_.isWithinDepth(trace.length() - 1) &&
      !llvm::errorToBool(ir::checkTrace(system_, system_.targets[target], trace)))
    store_.offerLongTrace(target, trace, "sim");
}

} // namespace lusv::backend
