// What an evaluator asks about a quantifier that it cannot work out, in a solver of its own.
#pragma once

#include "ir/system.h"

namespace lusv::backend {

/// An ir::Decider. Either answer rests on an `unsat`.
std::optional<bool> decideHere(ir::System question);

} // namespace lusv::backend
