// A quantifier over few values is expanded, and any other becomes a variable of the module.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

Value quantify(const Expr& expr, const Context& context);

} // namespace lusv::lustre::lowering
