// What a worker does for a job that is not to be verified.
#pragma once

#include "backend/portfolio/message.h"
#include "backend/smt/smt.h"

namespace lusv::backend {

/// Reports each result that is better than the one before.
void runTask(Smt& smt, Job& job, llvm::function_ref<void(const Outcome&)> report);

} // namespace lusv::backend
