// An evaluator's questions, for a process that has no solver.
#pragma once

#include "ir/system.h"

namespace lusv::backend {

/// An ir::Decider, which starts a worker for the question.
std::optional<bool> decideInWorker(ir::System question);

} // namespace lusv::backend
