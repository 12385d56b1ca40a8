// The minimal sets of weak items without which a target that is unreachable can be reached.
#pragma once

#include "backend/portfolio/scheduler.h"

namespace lusv::backend {

struct FoundCutSet {
  std::vector<ir::Id> items;
  ir::Trace trace; ///< Of the system without them.
};

struct CutSetListener {
  std::function<void(FoundCutSet)> found;
  std::function<void()> complete; ///< Not called if a question is left open.
  WarningCallback warning;
};

/// The request has the system, with that one target. Sets come by rising size, so each is minimal
/// by the proof that there is no other smaller one.
void findCutSets(Scheduler& scheduler, VerifyRequest request, CutSetListener listener);

} // namespace lusv::backend
