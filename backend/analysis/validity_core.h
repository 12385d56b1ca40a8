// The equations and assumptions that a proof needs: an inductive validity core.
#pragma once

#include "backend/portfolio/request.h"

namespace lusv::backend {

/// One equation or assumption of the source, in all its instances.
struct ModelPart {
  bool isEquation;
  ir::Location at;
};

struct CoreQuery {
  CoreRequest request;
  std::vector<ModelPart> parts; ///< By switch.
};

/// Gives each part a switch. A stream whose equation is off is free. Without `equationsToo`, only
/// assumptions get one. The proof must exclude the target.
CoreQuery coreQuery(const ir::System& whole, const ir::Target& target, DetachedProof proof,
                    bool equationsToo);

} // namespace lusv::backend
