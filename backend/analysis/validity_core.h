// The equations and assumptions that a proof needs: an inductive validity core.
#pragma once

#include "backend/portfolio/request.h"

namespace lusv::backend {

/// One equation or assumption of the source, in all its instances.
struct ModelPart {
  bool isEquation;
  ir::Location at;
  std::vector<ir::Value> streams = {}; ///< Those of an equation that matter.
};

struct CoreQuery {
  CoreRequest request;
  std::vector<ModelPart> parts; ///< By switch.
};

/// Gives a switch to each part that may go: a latch that is true while the part is on. A stream
/// whose equation is off is free. The proof must exclude the target. With `isByStream`, each
/// instance and each field of an equation is a part.
CoreQuery coreQuery(const ir::System& whole, const ir::Target& target, DetachedProof proof,
                    llvm::function_ref<bool(const ModelPart&)> mayGo, bool isByStream = false);

} // namespace lusv::backend
