// A model's main node with all that its tests should cover.
#pragma once

#include "backend/portfolio/limits.h"
#include "ir/inlined.h"

#include <lusv/coverage.h>

namespace lusv::detail {

struct Obligations {
  ir::Inlined model;
  std::vector<ir::Value> goals; ///< For each obligation, that some instance meets it.

  /// The system with a target for each of these obligations, and no other.
  ir::System asking(llvm::ArrayRef<uint32_t> some) const;
};

/// Reports what it has to say, and lists the obligations in `coverage`. Gives nothing after a
/// failure or at a limit.
std::optional<Obligations> readObligations(const CoverageRequest& request,
                                           const backend::Limits& limits, Coverage& coverage);

} // namespace lusv::detail
