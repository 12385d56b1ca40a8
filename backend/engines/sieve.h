// Makes lemmas of the largest inductive subset of some guesses, with the open properties among
// them.
#pragma once

#include "backend/engines/engine.h"

namespace lusv::backend {

/// The guesses are the conjuncts of claims about the unoptimised system.
std::unique_ptr<Engine> makeSieve(EvidenceStore& store, ir::Proof claims, std::string engine);

} // namespace lusv::backend
