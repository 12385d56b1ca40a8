// The minimal sets of parts without which a target that is unreachable can be reached.
#pragma once

#include "backend/portfolio/scheduler.h"

namespace lusv::backend {

struct FoundCutSet {
  std::vector<uint32_t> switches;
  ir::Trace trace; ///< Of the system without them, and without the latches of the switches.
};

struct CutSetListener {
  std::function<bool(FoundCutSet)> found; ///< Returns whether to go on.
  std::function<void()> complete;         ///< Not called if a question is left open.
  WarningCallback warning;
};

/// Gives a switch to each item that is marked `weakly`, and returns the items in that order.
std::vector<ir::Id> switchWeakItems(ir::System& system);

/// The request has the system, with that one target. Its last latches are the switches, each true
/// while its part is on. Sets come by rising size, so each is minimal by the proof that there is no
/// other smaller one. None is larger than `most`.
void findCutSets(Scheduler& scheduler, VerifyRequest request, uint32_t switches, size_t most,
                 CutSetListener listener);

} // namespace lusv::backend
