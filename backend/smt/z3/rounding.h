// Rounding a real number to a float, spelt out. Z3 takes its own `to_fp` of a real that is not a
// constant to be exact, and then proves what is false.
#pragma once

#include "ir/type.h"

#include <z3++.h>

namespace lusv::backend {

/// The nearest float, ties to even. The term needs only linear arithmetic and bit-vectors, and no
/// side condition, so it means the same to any solver.
z3::expr roundedToFloat(const z3::expr& real, ir::Type type);

} // namespace lusv::backend
