// Follows a reached target back through the equations to the inputs that cause it.
#pragma once

#include "ir/cancellation.h"
#include "ir/system.h"
#include "ir/trace.h"

namespace lusv::backend {

/// A stream's value at one step, as a reason for the last entry before it that is less deep.
struct DerivationEntry {
  unsigned depth;
  ir::Value stream;
  uint64_t step;
  std::optional<ir::Scalar> value; ///< Missing if the run is too long to replay this far.
  bool isRepeat;                   ///< Its own reasons were given earlier.
};

/// Depth first, from the streams that the goals read at the last step.
std::vector<DerivationEntry> derive(const ir::System& system, llvm::ArrayRef<ir::Value> goals,
                                    ir::Trace trace, const ir::Cancellation& cancellation = {});

} // namespace lusv::backend
