// For acceleration: how a set of states can do without one of its literals, given a rank.
#pragma once

#include "ir/system.h"

namespace lusv::backend {

/// A way to do without a comparison: its stand-in, and how far a state is from meeting it.
struct Approach {
  ir::Value bound, distance;
};

std::vector<Approach> approachesTo(ir::System& system, ir::Value literal);

} // namespace lusv::backend
