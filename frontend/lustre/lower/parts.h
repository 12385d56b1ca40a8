// Slices, and variables that are defined a part at a time.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// The positions that a slice takes from an array of that shape.
std::vector<size_t> slicePositions(const Expr& slice, const Shape& array, const Context& context);
/// The streams that a selection on the left of an equation stands for.
Term streamsOf(const Expr& part, const Context& context);
/// Checks that the parts of each variable make up the whole. Comes after the equations.
void completeParts(const Node& node, const Context& context);

} // namespace lusv::lustre::lowering
