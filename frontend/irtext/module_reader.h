// Reads the text of a module.
#pragma once

#include "frontend/irtext/lines.h"
#include "ir/module.h"

namespace lusv::irtext {

/// Of no use if it reported an error.
ir::Module readModule(const ir::SourceRef& source, ir::Diagnostics& diagnostics,
                      P::ProgramContext* context);

} // namespace lusv::irtext
