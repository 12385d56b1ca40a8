// The types of constructors, testers, selectors and `match`, and that a `match` misses no value.
#pragma once

#include "frontend/lustre/check/context.h"

namespace lusv::lustre::checking {

/// A constructor's application, or its Test.
Typed checkConstructor(const Expr& expr, const Context& context);
Typed checkMatch(const Expr& expr, const Context& context);
/// Without constraints, since the value may have another constructor.
const Type* selectorType(const Type& data, const Expr& selection, const Context& context);

} // namespace lusv::lustre::checking
