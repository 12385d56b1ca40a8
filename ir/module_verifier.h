// The rules of a module that its types do not enforce.
#pragma once

#include "ir/diagnostics.h"
#include "ir/module.h"

namespace lusv::ir {

/// Reports each rule that is broken, at the place of the id that breaks it, and returns whether
/// there is none.
bool verify(const Module& module, Diagnostics& diagnostics,
            llvm::function_ref<Location(Id)> placeOf);

} // namespace lusv::ir
