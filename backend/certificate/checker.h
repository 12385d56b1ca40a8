// Re-checks a proof on the unoptimised system, in solvers that no engine has touched.
#pragma once

#include "backend/certificate/conditions.h"
#include "backend/smt/smt.h"

namespace lusv::backend {

/// Succeeds only if the solver answers `unsat` to every condition; else names the one that failed.
llvm::Error checkConditions(Smt& smt, const ir::System& system, const Conditions& conditions,
                            unsigned mostUnits = UINT32_MAX);

} // namespace lusv::backend
