// One bounded query, on any of Z3's solvers.
#pragma once

#include "backend/smt/solver.h"

#include <z3++.h>

namespace lusv::backend {

/// Runs `ask` within the allowance and the deadline. A Z3 error counts as its `unknown`.
/// Where Z3 counts little of its work, the allowance `isTimed` as well.
SatResult query(Smt& smt, Allowance& allowance, llvm::function_ref<z3::check_result()> ask,
                bool isTimed = false);

/// A new solver with the same assertions, and these. It may rewrite the problem as a whole, and so
/// decides quantifiers on which an incremental one gives up.
z3::solver restated(const z3::solver& solver, const z3::expr_vector& assumptions);
/// A fresh solver decides quantified linear arithmetic. An incremental one may search for ever.
bool isRestatedFirst(Theories theories);

} // namespace lusv::backend
