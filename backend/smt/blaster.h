// Operations on Booleans and bit-vectors as gates.
#pragma once

#include "backend/smt/gates.h"
#include "ir/system.h"

namespace lusv::backend {

/// The lowest bit first.
using Word = llvm::SmallVector<Bit, 1>;

/// An input or a latch gets fresh bits.
Word blast(Gates& gates, const ir::System& system, ir::Value value, llvm::ArrayRef<Word> operands);

} // namespace lusv::backend
