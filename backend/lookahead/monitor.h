// Turns "some run from here leads to f" into a latch, where a target is reached by taking that run.
#pragma once

#include "ir/system.h"

namespace lusv::backend {

/// A formula that some run reaches exactly if one reaches a step at which both of these hold. So
/// the violation `p & <r1*>f` becomes "p has held, and f holds now", which has no star. `context`
/// is plain.
ir::Value monitorRuns(ir::System& system, ir::Value context, ir::Value formula);

} // namespace lusv::backend
