// Why a property that is still unknown is not inductive.
#pragma once

#include "backend/portfolio/request.h"

namespace lusv::backend {

/// Its one target is reached by two steps from any state, of which only the second reaches
/// `target`, and neither any of `proved`. The values of `system` keep their meaning in it.
VerifyRequest inductionFailureRequest(const ir::System& system, const ir::Target& target,
                                      llvm::ArrayRef<ir::Target> proved);

/// The user's streams that are remembered for the target, up to a number that can be read.
std::vector<ir::Value> rememberedStreams(const ir::System& system, const ir::Target& target);

} // namespace lusv::backend
