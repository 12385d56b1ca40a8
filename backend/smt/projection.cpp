#include "backend/smt/projection.h"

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
  if (!theories.nonlinear && !theories.floats)
    cube = z3::expr(context,
                    Z3_qe_model_project(context, model, constants.size(), constants.data(), cube));
  context.check_error();
  // Whatever the projection left takes its value from the model.
  cube = cube.substitute(variables, values).simplify();
  if (!model.eval(cube, true).is_true())
    throw Inexpressible();
  return cube;
}

} // namespace lusv::backend
