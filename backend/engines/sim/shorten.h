// Makes a trace from a random walk fit to read.
#pragma once

#include "ir/trace.h"

namespace lusv::backend {

/// Drops rows, and holds inputs for longer, while the trace still reaches the target and the work
/// stays small. The result has a step for each row unless it is very long.
ir::Trace shorten(const ir::System& system, const ir::Target& target, ir::Trace trace);

} // namespace lusv::backend
