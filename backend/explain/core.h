// The parts of a model that a proof needs: an inductive validity core (Ghassabani, Gacek and
// Whalen, 2016).
#pragma once

#include "backend/outcome.h"
#include "backend/smt/smt.h"
#include "ir/proof.h"

namespace lusv::backend {

/// The system's last `switches` latches never change, and each turns one part on. With all on,
/// `proof` excludes its first target. Reports ever smaller sets of them that are enough, each
/// checked. `Reached` means that without any one more, a replayed run reaches the target.
void findCore(Smt& smt, ir::System& system, uint32_t switches, const ir::Proof& proof,
              bool minimises, llvm::function_ref<void(std::vector<uint32_t>, Optimum)> report);

} // namespace lusv::backend
