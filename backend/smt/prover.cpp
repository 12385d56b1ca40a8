#include "backend/smt/prover.h"

#include "backend/smt/z3/encoder.h"
#include "backend/smt/z3/nonlinear.h"
#include "backend/smt/z3/query.h"
#include "backend/smt/z3/unfolder.h"

namespace lusv::backend {

struct Prover::Impl {
  Smt& smt;
  const ir::System& formulas;
  Theories theories;
  Encoder encode{smt.sorts(), formulas, theories};
  Unfolder unfolder{smt.z3(), encode, formulas, theories};
  z3::solver solver = makeSolver(smt.z3(), theories);
  std::vector<z3::expr> ranges{}; ///< Of all the variables so far, since a pop forgets them.
  NonlinearMethods methods{};
};

Prover::Prover(Smt& smt, const ir::System& formulas, Theories theories)
    : impl_(std::make_unique<Impl>(smt, formulas, theories)) {}

Prover::~Prover() = default;

void Prover::push() { impl_->solver.push(); }
void Prover::pop() { impl_->solver.pop(); }
void Prover::add(ir::Value formula) {
  impl_->solver.add(impl_->unfolder.note(impl_->encode(formula)));
}

SatResult Prover::decide(unsigned mostUnits) {
  llvm::append_range(impl_->ranges, impl_->encode.takeRanges());
  for (const z3::expr& range : impl_->ranges)
    impl_->solver.add(range);
  for (Allowance allowance; impl_->theories.isPolynomial();) {
    std::optional<z3::model> model;
    const SatResult answer = impl_->methods.ask(impl_->smt, impl_->solver,
                                                z3::expr_vector(impl_->smt.z3()), allowance, model);
    if (answer != SatResult::Paused || impl_->smt.isLate() || allowance.units() > mostUnits)
      return answer;
  }
  if (!impl_->theories.isUndecidable()) {
    Allowance allowance(mostUnits);
    return query(impl_->smt, allowance, [&] { return impl_->solver.check(); });
  }
  const auto ask = [&](const z3::expr_vector& assumptions, std::optional<z3::model>& model) {
    for (unsigned units = tuning::firstAllowance; units <= tuning::undecidableMostUnits;
         units *= 4) {
      z3::solver fresh = restated(impl_->solver, assumptions);
      std::array solvers{&impl_->solver, &fresh};
      if (isRestatedFirst(impl_->theories))
        std::swap(solvers[0], solvers[1]);
      for (z3::solver* solver : solvers) {
        Allowance allowance(units);
        const SatResult answer =
            query(impl_->smt, allowance, [&] { return solver->check(assumptions); });
        if (answer == SatResult::Sat)
          model = solver->get_model();
        if (answer <= SatResult::Unsat)
          return answer;
      }
    }
    return SatResult::Unknown;
  };
  impl_->unfolder.repeat();
  for (;;) {
    std::optional<z3::model> model;
    if (const SatResult answer = impl_->unfolder.solve(impl_->solver, model, ask);
        answer != SatResult::Paused)
      return answer;
  }
}

} // namespace lusv::backend
