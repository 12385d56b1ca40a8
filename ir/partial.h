// Operations that the source leaves undefined on some operands. The IR's own operations are total,
// so these guard them and hand the undefined operands to an unknown function.
#pragma once

#include "ir/graph.h"

namespace lusv::ir {

/// `Div` or `Mod` on `int` or `real`: an unknown function of the dividend where the divisor is 0.
Value partialDivision(Graph& graph, Op op, Value dividend, Value divisor);

/// A float as a real: an unknown function of it where it is NaN or infinite.
Value partialToReal(Graph& graph, Value number);

} // namespace lusv::ir
