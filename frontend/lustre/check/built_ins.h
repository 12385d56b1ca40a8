// The types of classic Lustre's iterators and other built-in callees, and of `**`.
#pragma once

#include "frontend/lustre/check/calls.h"

namespace lusv::lustre::checking {

/// As applyCallee.
Typed applyBuiltIn(const Expr& callee, const Expr& site, llvm::ArrayRef<Typed> arguments,
                   const Bindings& outer, const Context& context);
Typed checkCurrent(const Expr& expr, const Context& context);
Typed checkPower(const Expr& expr, const Context& context);

} // namespace lusv::lustre::checking
