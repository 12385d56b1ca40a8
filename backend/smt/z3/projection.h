// Model-based projection (Komuravelli, Gurfinkel and Chaki, 2014).
#pragma once

#include "backend/smt/z3/encoder.h"

namespace lusv::backend {

/// A conjunction without the variables, true in the model, which implies that some values of them
/// make the formula true. The model must give a value to all else that the formula reads.
z3::expr projectAway(const z3::model& model, const z3::expr& formula,
                     const z3::expr_vector& variables, Theories theories);

/// For each variable, a term over the formula's other constants that may stand for it. In linear
/// arithmetic the terms come from a finite set. Where there is none, it is the model's value.
std::vector<z3::expr> findWitnesses(const z3::model& model, const z3::expr& formula,
                                    const z3::expr_vector& variables, Theories theories);

} // namespace lusv::backend
