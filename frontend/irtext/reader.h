// Reads the IR's text form, which ir/printer.h writes.
#pragma once

#include "ir/diagnostics.h"
#include "ir/system.h"

namespace lusv::irtext {

/// The file's systems, verified and in order. Gives none if it reported an error.
std::vector<ir::System> read(const ir::SourceRef& source, ir::Diagnostics& diagnostics);

} // namespace lusv::irtext
