// Tries what an earlier run found: its traces, its whole proof, and then the part of that proof
// which is still inductive (Chockler, Ivrii, Matsliah, Moran and Nevo, 2011). None is believed.
#pragma once

#include "backend/engines/engine.h"

namespace lusv::backend {

std::unique_ptr<Engine> makeRecall(EvidenceStore& store, Hints hints);

} // namespace lusv::backend
