// Reads the IR's text form.
#pragma once

#include "ir/diagnostics.h"
#include "ir/module.h"

namespace lusv::irtext {

/// A file holds systems, or one module.
struct Contents {
  std::vector<ir::System> systems;
  std::optional<ir::Module> module;
};

/// Verified; or nothing, if it reported an error.
Contents read(const ir::SourceRef& source, ir::Diagnostics& diagnostics,
              const ir::Cancellation& cancellation = {});

} // namespace lusv::irtext
