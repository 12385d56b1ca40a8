#include "backend/smt/z3/projection.h"

#include "backend/smt/solver.h"

#include <z3_spacer.h>

namespace lusv::backend {

z3::expr projectAway(const z3::model& model, const z3::expr& formula,
                     const z3::expr_vector& variables, Theories theories) {
  z3::context& context = formula.ctx();
  std::vector<Z3_app> constants;
  z3::expr_vector values(context);
  for (const z3::expr& variable : variables) {
    constants.push_back(variable);
    values.push_back(model.eval(variable, true));
  }
  // Z3 projects only a conjunction of literals, so one that implies the formula comes first.
  z3::expr cube(context, Z3_model_extrapolate(context, model, formula));
  context.check_error();
  // Z3 5.1 can crash when it projects arrays together with datatypes.
  if (!theories.nonlinear && !theories.floats && !(theories.arrays && theories.datatypes))
    cube = z3::expr(context,
                    Z3_qe_model_project(context, model, constants.size(), constants.data(), cube));
  context.check_error();
  // Whatever the projection left takes its value from the model.
  cube = cube.substitute(variables, values).simplify();
  if (!model.eval(cube, true).is_true())
    throw Inexpressible();
  return cube;
}

std::vector<z3::expr> findWitnesses(const z3::model& model, const z3::expr& formula,
                                    const z3::expr_vector& variables, Theories theories) {
  z3::context& context = formula.ctx();
  std::vector<Z3_app> numbers;
  z3::expr_vector values(context), fixed(context), terms(context);
  for (const z3::expr& variable : variables) {
    values.push_back(model.eval(variable, true));
    fixed.push_back(variable.is_arith() ? variable : values.back());
    if (variable.is_arith())
      numbers.push_back(variable);
  }
  const auto release = [&](Z3_ast_map map) { Z3_ast_map_dec_ref(context, map); };
  const std::unique_ptr<_Z3_ast_map, decltype(release)> found(Z3_mk_ast_map(context), release);
  Z3_ast_map_inc_ref(context, found.get());
  if (!numbers.empty() && !theories.floats) {
    const z3::expr cube(
        context,
        Z3_model_extrapolate(context, model, z3::expr(formula).substitute(variables, fixed)));
    Z3_qe_model_project_with_witness(context, model, numbers.size(), numbers.data(), cube,
                                     found.get());
    context.check_error();
  }
  for (unsigned i = 0; i < variables.size(); ++i)
    terms.push_back(Z3_ast_map_contains(context, found.get(), variables[i])
                        ? z3::expr(context, Z3_ast_map_find(context, found.get(), variables[i]))
                        : values[i]);

  // One witness may be given in terms of others.
  std::vector<z3::expr> result;
  for (z3::expr term : terms) {
    for (size_t round = 1; round < numbers.size(); ++round)
      term = term.substitute(variables, terms);
    result.push_back(term.substitute(variables, values).simplify());
  }
  return result;
}

} // namespace lusv::backend
