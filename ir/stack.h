// Room for walks that recurse as deep as a program may nest.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

namespace lusv::ir {

/// Runs the work on a thread with a large stack, and waits for it. What it throws comes out here.
void onLargeStack(llvm::function_ref<void()> work);

} // namespace lusv::ir
