// Reads a formula of modal logic K in the InToHyLo format.
#pragma once

#include "ir/diagnostics.h"
#include "ir/formula.h"

namespace lusv::intohylo {

/// Gives nothing if it reported an error.
std::optional<ir::Formula> read(const ir::SourceRef& source, ir::Diagnostics& diagnostics);

} // namespace lusv::intohylo
