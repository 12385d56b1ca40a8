// The rules of a finished system that the builder cannot enforce value by value.
#pragma once

#include "ir/diagnostics.h"
#include "ir/system.h"

namespace lusv::ir {

/// Reports each broken rule, and returns whether there was none.
bool verify(const System& system, Diagnostics& diagnostics);

} // namespace lusv::ir
