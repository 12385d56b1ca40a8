// The conversions between reals and floats, spelt out. Z3 takes its own `to_fp` of a real that is
// not a constant to be exact, and then proves what is false; its `fp.to_real` is nonlinear.
#pragma once

#include "ir/type.h"

#include <z3++.h>

namespace lusv::backend {

/// The nearest float, ties to even. The term needs only linear arithmetic and bit-vectors, and no
/// side condition, so it means the same to any solver.
z3::expr roundedToFloat(const z3::expr& real, ir::Type type);
/// The float's exact value, in the same theories; 0 for NaN and the infinities.
z3::expr valueOfFloat(const z3::expr& number, ir::Type type);

} // namespace lusv::backend
