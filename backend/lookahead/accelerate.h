// Takes a chain of layers that only moves a bound to its limit, as one layer with a rank.
#pragma once

#include "backend/lookahead/terrain.h"

namespace lusv::backend {

/// All the states from which the newest layer's move, or the moves of the last few, made again and
/// again, come to that layer. The model is a step from it. `spare` are literals that hold there,
/// and that one step did not need.
std::optional<Layer> accelerate(Terrain& terrain, const Question& question, Solver& model,
                                llvm::ArrayRef<ir::Value> spare);

} // namespace lusv::backend
