// A Kripke model of a logic, from the worlds that the search has built.
#pragma once

#include "modal/check/model.h"
#include "modal/solve/worlds.h"

namespace lusv::modal {

/// The worlds that `root` leads to, with it as world 0. The system is the graph's.
KripkeModel assemble(const Worlds& worlds, uint32_t root, const FormulaGraph& graph,
                     const ir::System& system);

} // namespace lusv::modal
