#include "backend/smt/decider.h"

#include "backend/smt/prover.h"

namespace lusv::backend {

std::optional<bool> decideHere(ir::System question) {
  Smt smt(Smt::SortsAsIntegers);
  smt.deadline = std::chrono::steady_clock::now() +
                 std::chrono::milliseconds(static_cast<int>(1000 * tuning::deciderSeconds));
  const ir::Value formula = question.targets[0].cases[0];
  // The side that denies a `forall` has no quantifier left, so it is quick either way.
  const bool likely = question.op(formula) != ir::Op::Exists;
  for (const bool truth : {likely, !likely}) {
    Prover prover(smt, question, Theories::of(question));
    prover.add(truth ? question.make(ir::Op::Not, formula) : formula);
    if (prover.decide() == SatResult::Unsat)
      return truth;
  }
  return std::nullopt;
}

} // namespace lusv::backend
