// A node's body: its locals, equations, assertions and properties.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

void lowerBody(const Node& node, const Context& context);

} // namespace lusv::lustre::lowering
