// Optimising BMC: among the runs of one length that reach a target, the best by some measure.
#pragma once

#include "backend/outcome.h"
#include "backend/smt/smt.h"

namespace lusv::backend {

/// Looks for ever better runs of that length. Hands each to `improve`, which says whether it
/// replayed. `Reached` means that a plain solver has confirmed that none is better than the last.
Optimum optimise(Smt& smt, const ir::System& system, const ir::Target& target, Objective objective,
                 uint32_t length, llvm::function_ref<bool(ir::Trace)> improve);

} // namespace lusv::backend
