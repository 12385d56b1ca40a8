// The types of lists, tuples, records and arrays, and of what takes them, or bits, apart.
#pragma once

#include "frontend/lustre/check/context.h"

namespace lusv::lustre::checking {

Typed checkAggregate(const Expr& expr, const Context& context);

} // namespace lusv::lustre::checking
