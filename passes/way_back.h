// How evidence about a simplified system becomes evidence about the system that it came from.
#pragma once

#include "ir/proof.h"
#include "ir/trace.h"
#include "ir/translate.h"

namespace lusv::passes {

/// The new system has the old one's targets and functions, in the same order. Wherever the facts
/// hold, reading its variables through `variables` turns each old step into a new step with the
/// same assumptions and targets.
struct WayBack {
  /// Each new input is an old input. Each new latch is a term over old latches; one with no
  /// initial value is an old latch itself.
  ir::ValueMap variables{};
  /// Old Boolean terms over latches alone. Together they hold initially, and any step on which the
  /// assumptions hold keeps them.
  std::vector<ir::Value> facts;
};

/// A system as it was lowered, what the passes made of it, and the way from the one to the other.
struct Simplified {
  ir::System original; ///< Gains the terms of the way back; its meaning never changes.
  ir::System system;
  WayBack back;

  /// Variables that the passes removed come back as false or zero.
  ir::Trace traceBack(const ir::Trace& trace) const;
  /// Puts the facts first, as one claim.
  ir::Proof proofBack(const ir::Proof& proof);
};

} // namespace lusv::passes
