#include "backend/smt/solver.h"

#include "backend/smt/decoder.h"
#include "backend/smt/query.h"
#include "ir/cone.h"

namespace lusv::backend {

struct Solver::State {
  Smt& smt;
  const ir::System& formulas;
  Encoder encode;
  z3::solver solver;
  std::optional<z3::model> model;
};

Solver::Solver(Smt& smt, const ir::System& formulas, const ir::System& like)
    : state_(std::make_unique<State>(
          smt, formulas, Encoder(smt.z3(), formulas),
          makeSolver(smt.z3(), Theories::of(like, ir::verdictRoots(like))))) {}

Solver::~Solver() = default;

void Solver::add(ir::Value formula) { state_->solver.add(state_->encode(formula)); }

Answer Solver::check(llvm::ArrayRef<ir::Value> assuming, Allowance& allowance) {
  z3::expr_vector assumptions(state_->smt.z3());
  for (const ir::Value assumption : assuming)
    assumptions.push_back(state_->encode(assumption));
  state_->model.reset();
  return query(state_->smt, allowance, [&] { return state_->solver.check(assumptions); });
}

ir::Scalar Solver::value(ir::Value term) {
  if (const ir::Scalar* constant = state_->formulas.constant(term))
    return *constant;
  if (!state_->model)
    state_->model = state_->solver.get_model();
  return decodeValue(*state_->model, state_->encode(term), state_->formulas.type(term));
}

bool Solver::needed(ir::Value assumption) {
  const z3::expr wanted = state_->encode(assumption);
  for (const z3::expr& used : state_->solver.unsat_core())
    if (z3::eq(used, wanted))
      return true;
  return false;
}

} // namespace lusv::backend
