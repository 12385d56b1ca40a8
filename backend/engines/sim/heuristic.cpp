#include "backend/engines/sim/heuristic.h"

#include "ir/cone.h"
#include "ir/tuning.h"

#include <bit>
#include <cmath>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

bool isComparison(const ir::System& system, Value value) {
  return isComparison(system.op(value)) && !system.type(system.operand(value, 0)).isBool();
}

double gap(const ir::System& system, Value comparison, const ir::Evaluator& evaluator) {
  return evaluator.approximate(system.operand(comparison, 0)) -
         evaluator.approximate(system.operand(comparison, 1));
}

uint64_t mix(uint64_t hash, uint64_t more) {
  return (std::rotl(hash, 23) ^ more) * 0x9E3779B97F4A7C15;
}

} // namespace

Heuristic::Heuristic(const ir::System& system, const Vocabulary& vocabulary)
    : system_(system), vocabulary_(vocabulary), distances_(system.size()),
      seen_(1U << tuning::simNoveltyBits) {
  llvm::copy_if(ir::fullCone(system, ir::verdictRoots(system)), std::back_inserter(comparisons_),
                [&](Value value) { return isComparison(system, value); });
  std::vector<bool> isTaken(system.size());
  for (const ir::Target& target : system.targets)
    llvm::append_range(goals_, target.cases);
  for (size_t i = 0; i < goals_.size(); ++i)
    for (const Value operand : system.operands(goals_[i]))
      if (system.type(operand).isBool() && !isTaken[operand.id] &&
          goals_.size() < tuning::simMostGoals) {
        isTaken[operand.id] = true;
        goals_.push_back(operand);
      }
  llvm::sort(goals_);
}

uint64_t Heuristic::costPerLook() const {
  return 4 * comparisons_.size() + 6 * goals_.size() + 2 * system_.latches().size();
}

bool Heuristic::isNew(uint64_t feature) {
  const unsigned place = feature >> (64 - tuning::simNoveltyBits);
  if (seen_[place])
    return false;
  seen_.set(place);
  return true;
}

/// Branch distances, as in search-based testing (Tracey, Clark and Mander, 1998).
Heuristic::Distances Heuristic::measure(Value value, const ir::Evaluator& evaluator) const {
  const Op op = system_.op(value);
  const auto flag = [&](Value each, double distance) {
    return evaluator.holds(each) ? Distances{0, distance} : Distances{distance, 0};
  };
  const auto of = [&](Value operand) {
    const Distances known = distances_[operand.id];
    return known.toTrue + known.toFalse > 0 ? known : flag(operand, tuning::simFlagDistance);
  };
  const llvm::ArrayRef<Value> operands = system_.operands(value);
  if (isComparison(system_, value))
    return flag(value, std::abs(gap(system_, value, evaluator)) + 1);
  if (op == Op::Wire)
    return of(operands[0]);
  if (op == Op::Not)
    return {of(operands[0]).toFalse, of(operands[0]).toTrue};
  if (op == Op::Ite)
    return of(operands[evaluator.holds(operands[0]) ? 1 : 2]);
  if (op != Op::And && op != Op::Or && op != Op::Implies)
    return flag(value, op == Op::Input ? 1 : tuning::simFlagDistance);
  double all = 0;
  double any = HUGE_VAL;
  for (const auto [i, operand] : llvm::enumerate(operands)) {
    const Distances own = of(operand);
    const bool needsTrue = op == Op::And || (op == Op::Implies && i == 0);
    all += needsTrue ? own.toTrue : own.toFalse;
    any = std::min(any, needsTrue ? own.toFalse : own.toTrue);
  }
  return op == Op::And ? Distances{all, any} : Distances{any, all};
}

Heuristic::Novelty Heuristic::look(const ir::Evaluator& evaluator) {
  // The same distance means something else once a guard has fallen.
  uint64_t guards = 1;
  for (const uint32_t literal : llvm::ArrayRef(vocabulary_.sticky).take_front(4))
    guards = mix(guards, evaluator.holds(system_.next(vocabulary_.predicates[literal / 2])));
  bool isNewDistance = false;
  for (const Value comparison : comparisons_) {
    // The sign, the exponent and two bits more.
    const uint64_t size = std::bit_cast<uint64_t>(gap(system_, comparison, evaluator)) >> 50;
    isNewDistance |= isNew(mix(mix(guards, comparison.id), size));
  }
  uint64_t state = 0, flags = 1;
  for (const Value latch : system_.latches()) {
    const int64_t small = evaluator.getSmall(system_.next(latch)).value_or(0);
    state = mix(state, std::clamp(small, -tuning::simLargestSmall, tuning::simLargestSmall) + 1);
    if (system_.type(latch).isBool())
      flags = mix(flags, small + 1);
  }
  const bool isNewState = isNew(state), areNewFlags = isNew(flags);
  for (const Value goal : goals_)
    distances_[goal.id] = measure(goal, evaluator);
  return isNewDistance ? Distance : areNewFlags ? Flags : isNewState ? State : Nothing;
}

double Heuristic::distance(uint32_t target) const {
  double least = HUGE_VAL;
  for (const Value each : system_.targets[target].cases)
    least = std::min(least, distances_[each.id].toTrue);
  return least;
}

} // namespace lusv::backend
