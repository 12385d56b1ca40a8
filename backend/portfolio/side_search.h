// Engines at work on an approximation, which hand what they find to the store of the real system.
#pragma once

#include "backend/engines/approximate/approximation.h"
#include "backend/engines/engine.h"

namespace lusv::backend {

/// The approximation is made at the first slice.
std::unique_ptr<Engine> makeSideSearch(EvidenceStore& store,
                                       std::optional<Approximation> (*approximate)(ir::System&),
                                       std::vector<std::string> engines);

} // namespace lusv::backend
