// Writes the IR's text form, which frontend/irtext/ reads back. docs/ir.md describes it.
#pragma once

#include "ir/system.h"

#include <llvm/Support/raw_ostream.h>

namespace lusv::ir {

constexpr unsigned textFormatVersion = 1;

/// The line that opens a file and states the format's version.
void printHeader(llvm::raw_ostream& out);

/// Leaves out operations that no stream, assumption or target uses.
void print(const System& system, llvm::raw_ostream& out);

/// The role that the text form gives an input, a latch or a wire that states none.
Role defaultRole(Op op);
llvm::StringRef toString(Role role);

} // namespace lusv::ir
