// A call that has properties of its own, cut out of its system with its arguments made free.
#pragma once

#include "ir/translate.h"

namespace lusv::backend {

struct Callee {
  ir::System system; ///< Alike for calls that do the same, down to its names.
  std::vector<std::pair<ir::Value, ir::Value>> meanings; ///< Each variable's, in the whole.
};

/// With these targets, all of one call, and the assumptions that read nothing beyond it.
Callee cutOut(const ir::System& whole, llvm::ArrayRef<uint32_t> targets);

} // namespace lusv::backend
