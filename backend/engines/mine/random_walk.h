// Random walks from a state that the solver found. Whatever is to be invariant must hold along them
// too, so each query rules out many guesses instead of one.
#pragma once

#include "backend/engines/mine/conjecture.h"
#include "backend/engines/random_simulator.h"

namespace lusv::backend {

/// Shows the conjecture the step that `model` gives values for, and then, if it `goesOn`, steps
/// that follow it, for as long as they teach it something. Returns whether the first weakened it.
bool walk(const ir::System& system, const Vocabulary& vocabulary, RandomSimulator& simulator,
          llvm::function_ref<ir::Scalar(ir::Value)> model, Conjecture& conjecture, bool isInitial,
          bool goesOn);

} // namespace lusv::backend
