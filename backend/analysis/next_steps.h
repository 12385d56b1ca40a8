// What a failing modal property rests on: its streams, and the runs that its tree stands for.
#pragma once

#include "backend/outcome.h"

namespace lusv::backend {

/// The streams that a modal target names.
std::vector<ir::Value> propositions(const ir::System& system, const ir::Target& target);

/// The propositions, and all the memory that the target and the assumptions see in the next steps.
std::vector<ir::Value> modalGoals(const ir::System& system, const ir::Target& target);

/// The outcome's run, continued by the steps of its tree that lead to this line.
ir::Trace runToLine(const Outcome& outcome, size_t line);

} // namespace lusv::backend
