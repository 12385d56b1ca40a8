#include "backend/smt/exists.h"

#include "backend/smt/substitute.h"
#include "passes/folder.h"

namespace lusv::backend {

using ir::Value;

Exists::Exists(Smt& smt, ir::System& system, std::vector<Value> variables, Value formula,
               Theories theories, Form form)
    : system_(system), variables_(std::move(variables)), formula_(formula), form_(form) {
  if (form == Instances) {
    // Witnesses may divide, which the faster of Z3's two arithmetic solvers handles badly.
    theories.nonlinear = theories.arithmetic;
    theories.asIntegers = false;
  }
  solver_ = makeSmtSolver(smt, system, theories);
  solver_->add(formula);
}

SatResult Exists::advance(Allowance& allowance, Value goal) {
  const SatResult answer =
      leavesOut(goal ? llvm::ArrayRef(goal) : llvm::ArrayRef<Value>(), allowance);
  if (answer == SatResult::Sat) {
    disjuncts_.push_back(generalise(goal ? system_.all({goal, formula_}) : formula_));
    solver_->add(system_.make(ir::Op::Not, disjuncts_.back().formula));
  }
  return answer;
}

Value Exists::disjunction(size_t first) const {
  std::vector<Value> formulas;
  for (const Disjunct& disjunct : disjuncts().drop_front(first))
    formulas.push_back(disjunct.formula);
  return passes::Folder(system_).any(formulas);
}

Exists::Disjunct Exists::instance(Value formula, llvm::ArrayRef<Value> terms) {
  ir::ValueMap witnesses;
  for (const auto [variable, term] : llvm::zip(variables_, terms))
    witnesses[variable] = term;
  return {substitute(system_, formula, ir::ValueMap(witnesses)), std::move(witnesses)};
}

/// The model's own values always give a disjunct that covers it, so they are the last resort.
Exists::Disjunct Exists::generalise(Value formula) {
  const auto fromModel = [&] {
    std::vector<Value> constants;
    constants.reserve(variables_.size());
    for (const Value variable : variables_)
      constants.push_back(system_.makeConstant(solver_->value(variable)));
    return instance(formula, constants);
  };
  try {
    Disjunct found = form_ == Cubes ? Disjunct{system_.all(solver_->project(formula, variables_)),
                                               ir::ValueMap()}
                                    : instance(formula, solver_->witnesses(formula, variables_));
    return solver_->holds(found.formula) ? found : fromModel();
  } catch (const Inexpressible&) {
    return fromModel();
  }
}

} // namespace lusv::backend
