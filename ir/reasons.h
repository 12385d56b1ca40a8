// Which operands an operation's value at one step rests on.
#pragma once

#include "ir/system.h"

namespace lusv::ir {

/// Operands whose values fix the operation's, whatever the others are. `holds` gives the truth of
/// a Boolean. Where any one of several would do, it takes the one that `rank` puts lowest.
llvm::SmallVector<Value, 3> reasons(const System& system, Value value,
                                    llvm::function_ref<bool(Value)> holds,
                                    llvm::function_ref<uint64_t(Value)> rank);

} // namespace lusv::ir
