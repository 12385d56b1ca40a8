#include "backend/engines/optimise.h"

#include "backend/smt/optimiser.h"
#include "backend/smt/unrolling.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// Makes the measure the number of times that an input changes.
void countChanges(const ir::System& system, Unrolling& unrolling, uint32_t length,
                  OptimisationProblem& problem) {
  const auto number = [&](int n) { return unrolling.flat.makeConstant(ir::Scalar::integer(n)); };
  Value& count = problem.objective.stream = number(0);
  for (const Value input : system.inputs()) {
    for (uint32_t step = 1; step < length && system.stream(input).role == ir::Role::Input; ++step) {
      const Value same =
          unrolling.fold.make(Op::Eq, {unrolling.at(input, step - 1), unrolling.at(input, step)});
      problem.softConstraints.push_back(same);
      count = unrolling.fold.make(
          Op::Add, {count, unrolling.fold.make(Op::Ite, {same, number(0), number(1)})});
    }
  }
}

} // namespace

Optimum optimise(Smt& smt, const ir::System& system, const ir::Target& target, Objective objective,
                 uint32_t length, llvm::function_ref<bool(ir::Trace)> improve) {
  Unrolling unrolling(system, Unrolling::Initial);
  std::vector<Value> constraints{unrolling.anyAt(target.cases, length - 1)};
  for (uint32_t step = 0; step < length; ++step)
    for (const ir::Assumption& assumption : system.assumptions)
      constraints.push_back(unrolling.at(assumption.condition, step));
  OptimisationProblem problem{.objective = objective};
  if (objective.kind == Objective::Smooth)
    countChanges(system, unrolling, length, problem);
  else
    problem.objective.stream = unrolling.at(objective.stream, length - 1);
  llvm::append_range(constraints, unrolling.takeEquations());
  problem.formula = unrolling.flat.all(constraints);
  return findOptimum(smt, unrolling.flat, problem,
                     [&](ModelReader model) { return improve(unrolling.trace(length, model)); });
}

} // namespace lusv::backend
