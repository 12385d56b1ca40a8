// Taking formulas apart, and solving them for a variable.
#pragma once

#include "ir/system.h"

namespace lusv::backend {

/// Small formulas whose conjunction is this one, which must be folded.
std::vector<ir::Value> conjunctsOf(ir::System& system, ir::Value formula);

/// Those of the variables that the terms read within their step, in the variables' order.
std::vector<ir::Value> readAmong(const ir::System& system, llvm::ArrayRef<ir::Value> terms,
                                 llvm::ArrayRef<ir::Value> variables);

/// The term, which does not read the variable, that it must equal for two values to be equal. No
/// value if that takes more than undoing sums and negations.
ir::Value isolate(ir::System& system, ir::Value variable, ir::Value left, ir::Value right);

} // namespace lusv::backend
