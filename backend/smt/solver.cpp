#include "backend/smt/solver.h"

namespace lusv::backend {

std::unique_ptr<Solver> Solver::make(Smt& smt, ir::System& formulas, Theories theories) {
  theories = theories.withIntegers(smt.uses(Technique::Integers));
  if (theories.isCircuit() && smt.uses(Technique::Sat))
    return makeSatSolver(smt, formulas);
  return makeSmtSolver(smt, formulas, theories);
}

} // namespace lusv::backend
