// A system in the two formats that build on SMT-LIB.
#pragma once

#include "backend/smt/smt.h"
#include "ir/system.h"

namespace lusv::backend {

/// Satisfiable exactly if no target is reachable. The system must have no float, and apply no
/// unknown function.
std::string hornClauses(Smt& smt, ir::System& system);

/// VMT-LIB, with an invariant property for each target.
std::string vmt(Smt& smt, ir::System& system);

} // namespace lusv::backend
