// A system's graph in Graphviz DOT.
#pragma once

#include "ir/system.h"

namespace lusv::backend {

/// All that the targets and assumptions depend on. A latch's next value is a dashed edge.
std::string dot(const ir::System& system);

} // namespace lusv::backend
