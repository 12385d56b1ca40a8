// Copies values from one system into another, with their variables replaced.
#pragma once

#include "ir/system.h"

#include <llvm/ADT/DenseMap.h>

namespace lusv::ir {

/// What values of one system stand for in another.
using ValueMap = llvm::DenseMap<Value, Value>;

/// The image of `value` in `to`. `map` must hold every variable that it reads, and keeps the images
/// made on the way. Wires are dropped; functions keep their numbers. The systems may be the same.
Value translate(const System& from, Value value, System& to, ValueMap& map);

/// Gives a system that has no function yet those of another, with their definitions.
void copyFunctions(const System& from, System& to);

} // namespace lusv::ir
