// Finds the properties that can be solved apart.
#pragma once

#include "ir/system.h"

namespace lusv::backend {

/// The targets' positions, in at most that many groups, so that no two groups depend on the same
/// latch but through an assumption. Cones too small to be worth a process stay together.
std::vector<std::vector<uint32_t>>
separateCones(const ir::System& system, llvm::ArrayRef<ir::Target> targets, unsigned mostGroups);

/// Lists of the system's targets, of which the last has all. If it `splits`, and some targets need
/// a theory on which a solver may never return, the others come first in a list of their own.
std::vector<std::vector<uint32_t>> separateTheories(const ir::System& system, bool splits);

} // namespace lusv::backend
