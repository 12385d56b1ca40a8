// The source of an equation or an item, and the way that a run took through it.
#pragma once

#include "ir/trace.h"

#include <lusv/explanation.h>

namespace lusv::detail {

/// The line at a place, trimmed, and cut short if it is very long.
std::string sourceLine(const ir::Location& at);
/// The line of the `;` that ends what starts there.
unsigned lastLine(const ir::Location& at);

/// Sets the branches of each reason, whose streams are the system's.
void markBranches(const ir::System& system, ir::Trace trace, std::vector<Reason>& reasons);

} // namespace lusv::detail
