// Which scalar streams depend on which at the same step, whatever the instance.
#pragma once

#include "frontend/lustre/check/context.h"

namespace lusv::lustre::checking {

/// Of a node that is well typed. It reports each cycle, unless the dialect solves those.
std::vector<llvm::SmallBitVector> checkCausality(const Node& node, const Context& context);

} // namespace lusv::lustre::checking
