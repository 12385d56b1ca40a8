// Sets of states around a given one, from which a question's goal is out of reach.
#pragma once

#include "backend/lookahead/terrain.h"

namespace lusv::backend {

/// The values of Terrain::latches.
using State = std::vector<ir::Scalar>;

/// For a question with no star, and a state from which no step may end in the goal.
ir::Value trapForOneStep(Terrain& terrain, const Question& question, const State& state);

/// For a star. The claims hold at each step of each run from the state, and exclude the goal.
ir::Value trapFromProof(Terrain& terrain, const Question& question, const State& state,
                        const ir::Proof& proof);

/// For a star: a trap that holds the state as this one does, and is short to write.
ir::Value shorterTrap(Terrain& terrain, const Question& question, const State& state,
                      ir::Value trap);

} // namespace lusv::backend
