#include "backend/engines/sim/step_solver.h"

#include "ir/tuning.h"

namespace lusv::backend {

using ir::Scalar;
using ir::Value;

/// A sine whose cosine is rational too.
Scalar StepSolver::onCircle() {
  const mpq_class tangent =
      mpq_class(static_cast<int>(simulator_.below(9)) - 4) / (1 + simulator_.below(3));
  return Scalar::real(2 * tangent / (1 + tangent * tangent));
}

bool StepSolver::step(bool keepsGuards) {
  ir::Evaluator& evaluator = simulator_.evaluator;
  if (solved_++ % tuning::simStepsPerSolver == 0)
    path_.emplace(smt_, system_, Path::Anywhere).extendTo(0, {});
  Path& path = *path_;
  const auto equals = [&](Value value, const Scalar& scalar) {
    return path.fold.make(ir::Op::Eq, {path.at(value, 0), path.flat.makeConstant(scalar)});
  };
  std::vector<Value> assuming;
  for (const Value latch : system_.latches())
    assuming.push_back(equals(latch, evaluator.get(latch)));
  for (const uint32_t literal : vocabulary_.sticky)
    if (const Value latch = vocabulary_.predicates[literal / 2];
        keepsGuards && evaluator.holds(latch) == (literal % 2 == 0))
      assuming.push_back(equals(system_.next(latch), evaluator.get(latch)));

  // A solver left to itself gives the same inputs each time, so it gets wishes too.
  const size_t needs = assuming.size();
  for (const Value input : system_.inputs())
    assuming.push_back(
        equals(input, hasProducts_ && system_.type(input).isReal() && simulator_.below(4) != 0
                          ? onCircle()
                          : simulator_.draw(input)));
  smt_.charge(tuning::simUnitsPerSolvedStep);
  SatResult answer = path.check(assuming);
  while (answer == SatResult::Unsat) {
    const auto end = std::stable_partition(assuming.begin() + needs, assuming.end(),
                                           [&](Value wish) { return !path.solver.needed(wish); });
    if (end == assuming.end())
      return false;
    // With all factors but one fixed, the last is likely to be rational.
    if (hasProducts_)
      assuming.erase(end + simulator_.below(assuming.end() - end));
    else
      assuming.erase(end, assuming.end());
    answer = path.check(assuming);
  }
  if (answer != SatResult::Sat)
    return false;
  try {
    simulator_.inputs = path.trace(1).inputs[0];
  } catch (const Inexpressible&) {
    return false;
  }
  for (const auto [input, value] : llvm::zip(system_.inputs(), simulator_.inputs))
    evaluator.set(input, value);
  evaluator.evaluate();
  return simulator_.keepsAssumptions();
}

} // namespace lusv::backend
