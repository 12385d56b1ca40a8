// One bounded query, on any of Z3's solvers.
#pragma once

#include "backend/smt/solver.h"

#include <z3++.h>

namespace lusv::backend {

/// Runs `ask` within the allowance and the deadline. A Z3 error counts as its `unknown`.
SatResult query(Smt& smt, Allowance& allowance, llvm::function_ref<z3::check_result()> ask);

} // namespace lusv::backend
