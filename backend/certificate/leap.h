// A second opinion on a stretch of a trace that was too long to replay step by step.
#pragma once

#include "backend/smt/smt.h"
#include "ir/hold.h"
#include "ir/trace.h"

#include <llvm/Support/Error.h>

namespace lusv::backend {

/// Succeeds if a solver, asked once with the round's number left free, confirms that each round
/// keeps the assumptions and ends where the closed form says.
llvm::Error checkLeap(Smt& smt, const ir::System& system, const ir::Leap& leap,
                      llvm::ArrayRef<ir::FunctionTable> tables);

} // namespace lusv::backend
