// Follows a reached target back through the equations to the inputs that cause it.
#pragma once

#include "ir/system.h"
#include "ir/trace.h"

#include <lusv/explanation.h>

namespace lusv::detail {

/// Depth first, from the streams that the goals read at the last step.
std::vector<Reason> derive(const ir::System& system, llvm::ArrayRef<ir::Value> goals,
                           ir::Trace trace);

/// The line at a place, trimmed, and cut short if it is very long.
std::string sourceLine(const ir::Location& at);

} // namespace lusv::detail
