// Refutes by counting what resolution cannot: more disjunctions than groups of exclusive parts.
#pragma once

#include "modal/solve/sat.h"

namespace lusv::modal {

/// In a pause of the solver. If it returns true, the log has the lemma that denies the assumptions.
bool hasTooManyPigeons(Sat& sat, llvm::ArrayRef<Sat::Lit> assumptions, ProofLog* log);

} // namespace lusv::modal
