// Decides a modal target whose bounds are not exact. Only reachable steps matter, so the engines
// look for one at which the target is possible, and the bounds are then made to agree there.
#pragma once

#include "backend/engines/evidence_store.h"
#include "backend/lookahead/saturation.h"
#include "backend/portfolio/request.h"

namespace lusv::backend {

/// Whether the system has one target, and no next step that it asks about depends on an unknown
/// function, which one step would not settle.
bool canRefine(const Lookahead& lookahead);

/// Of the system's one target, with the request's passes, portfolio and settings. A verdict has
/// passed its check, but for that of the bounds and the tree. `callbacks` hear of progress and
/// warnings. Throws std::runtime_error if the solver cannot go on.
Outcome refine(Lookahead& lookahead, Terrain& terrain, Saturation& saturation,
               const VerifyRequest& request, const EvidenceStore::Callbacks& callbacks);

} // namespace lusv::backend
