// Proves a callee's properties on the callee alone, and once for all calls that do the same. Each
// proof is only a guess about a call, and is checked on the whole system.
#pragma once

#include "backend/engines/engine.h"

namespace lusv::backend {

std::unique_ptr<Engine> makeCalleeSearch(EvidenceStore& store, std::vector<std::string> engines);

} // namespace lusv::backend
