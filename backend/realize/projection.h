// Model-based projection, with a term for each variable that goes.
#pragma once

#include "backend/smt/solver.h"
#include "ir/translate.h"

namespace lusv::backend {

struct Projection {
  /// For each of the variables that the formula reads, over its other ones.
  std::vector<std::pair<ir::Value, ir::Value>> terms;
  /// They hold in the model, and imply the formula with those terms.
  std::vector<ir::Value> literals;
  bool hasCases = false; ///< Some term is the greatest or the least of several.
};

/// After Sat, for a folded formula that holds.
Projection projectOut(ir::System& system, Solver& model, ir::Value formula,
                      llvm::ArrayRef<ir::Value> variables);

} // namespace lusv::backend
