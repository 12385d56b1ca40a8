// The evidence that a modal target holds at the end of a run.
#pragma once

#include "backend/lookahead/terrain.h"
#include "backend/outcome.h"

namespace lusv::backend {

/// The next steps and the traps that show it, from the run's last step. The evaluator takes each
/// step and enters each trap, and a fresh solver confirms each "no next step" and all the bounds;
/// else this throws std::runtime_error. The trace, which is one of the lowered system, loses the
/// fresh inputs.
std::vector<TreeLine> buildTree(Terrain& terrain, Lookahead& lookahead, uint32_t target,
                                ir::Trace& trace);

} // namespace lusv::backend
