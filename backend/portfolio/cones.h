// Finds the properties that can be solved apart.
#pragma once

#include "ir/system.h"

namespace lusv::backend {

/// The targets' positions, in at most that many groups, so that no two groups depend on the same
/// latch but through an assumption. Cones too small to be worth a process stay together.
std::vector<std::vector<uint32_t>>
separateCones(const ir::System& system, llvm::ArrayRef<ir::Target> targets, unsigned mostGroups);

} // namespace lusv::backend
