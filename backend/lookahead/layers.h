// Widens one step towards a goal to layers: by model-based projection, and under a star by a rank.
#pragma once

#include "backend/lookahead/terrain.h"
#include "backend/realize/projection.h"

namespace lusv::backend {

/// Few literals that hold in the model, and inputs with which they imply `wider`. The formula holds
/// in the model, and implies that. `spare` gets the literals that were not needed.
Projection widen(Terrain& terrain, Solver& model, ir::Value formula, ir::Value wider,
                 std::vector<ir::Value>* spare = nullptr);

/// The model is a step that keeps the guard, and is certain to end in the goal or, under a star, in
/// a layer. Adds layers that hold its state.
void addLayers(Terrain& terrain, Question& question, Solver& model);

} // namespace lusv::backend
