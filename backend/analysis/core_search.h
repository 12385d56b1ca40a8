// A worker's search for the switches that a proof needs (Ghassabani, Gacek and Whalen, 2016).
#pragma once

#include "backend/portfolio/request.h"
#include "backend/smt/smt.h"

namespace lusv::backend {

/// Calls `improve` with ever smaller sets that are enough. Each has been checked, as has the last.
CoreReply searchCore(Smt& smt, CoreRequest& request,
                     llvm::function_ref<void(const std::vector<uint32_t>&)> improve);

} // namespace lusv::backend
