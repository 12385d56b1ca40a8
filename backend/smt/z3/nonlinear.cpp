#include "backend/smt/z3/nonlinear.h"

#include "backend/smt/z3/query.h"

namespace lusv::backend {
namespace {

z3::solver withOlderArithmetic(const z3::solver& solver, const z3::expr_vector& assumptions) {
  z3::solver fresh(solver.ctx(), z3::solver::simple());
  fresh.set("ctrl_c", false);
  fresh.set("arith.solver", 2U);
  fresh.add(solver.assertions());
  fresh.add(assumptions);
  return fresh;
}

} // namespace

SatResult NonlinearMethods::ask(Smt& smt, z3::solver& incremental,
                                const z3::expr_vector& assumptions, Allowance& allowance,
                                std::optional<z3::model>& model) {
  SatResult verdict = SatResult::Unknown;
  for (unsigned tried = 0; tried < Methods; ++tried) {
    const auto method = static_cast<Method>((last_ + tried) % Methods);
    z3::solver solver = method == Linearising ? incremental
                        : method == Complete  ? restated(incremental, assumptions)
                                              : withOlderArithmetic(incremental, assumptions);
    Allowance own = allowance;
    const SatResult answer = query(
        smt, own,
        [&] { return method == Linearising ? solver.check(assumptions) : solver.check(); }, true);
    if (answer == SatResult::Sat)
      model = solver.get_model();
    if (answer <= SatResult::Unsat) {
      last_ = method;
      return answer;
    }
    verdict = std::min(verdict, answer);
  }
  allowance.grow();
  return verdict;
}

} // namespace lusv::backend
