// The tree that shows why a modal property fails, in the user's terms.
#pragma once

#include "backend/outcome.h"
#include "tools/liblusv/circuit.h"

#include <lusv/explanation.h>

namespace lusv::detail {

/// The streams that a modal target names.
std::vector<ir::Value> propositions(const ir::System& system, const ir::Target& target);

/// Each step has the values of the main node's inputs and outputs, and of `more`.
std::vector<NextStep> nextSteps(const ir::System& system, llvm::ArrayRef<ir::Value> propositions,
                                const std::vector<Shown>& more, const backend::Outcome& outcome);

} // namespace lusv::detail
