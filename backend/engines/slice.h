// One target's cone, as a problem of its own.
#pragma once

#include "backend/engines/evidence_store.h"
#include "backend/smt/spacer.h"

namespace lusv::backend {

/// Over the store's system. It allows the steps that keep the assumptions, and the lemmas that
/// speak of this cone alone.
SafetyProblem sliceFor(EvidenceStore& store, uint32_t target);

} // namespace lusv::backend
