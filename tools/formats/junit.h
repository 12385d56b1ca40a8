// Results in the JUnit XML that CI servers show.
#pragma once

#include "tools/formats/provenance.h"

#include <lusv/check.h>

namespace lusv::formats {

/// A suite for each node, and a case for each property. `unknown` is an error, so that it does not
/// pass unseen. A run that stopped early has one more case, which says why.
std::string junit(const Report& report, const std::vector<Diagnostic>& diagnostics,
                  const Provenance& run);

} // namespace lusv::formats
