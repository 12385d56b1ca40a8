// Calls against their signatures, and the clocks of `merge`'s branches.
#pragma once

#include "frontend/lustre/check/context.h"

namespace lusv::lustre::checking {

/// A call, an import of a contract, a `restart` or an `activate`.
Typed checkCall(const Expr& expr, const Context& context);
Typed checkMerge(const Expr& expr, const Context& context);
Typed checkCast(const Expr& expr, const Type* to, const Context& context);

} // namespace lusv::lustre::checking
