// The best model of a formula, by some measure.
#pragma once

#include "backend/outcome.h"
#include "backend/smt/smt.h"

namespace lusv::backend {

struct OptimisationProblem {
  ir::Value formula;
  Objective objective; ///< Its stream is the measure. Anything but Maximize minimises it.
  /// Where the measure counts how many of some formulas fail: those formulas.
  std::vector<ir::Value> softConstraints;
};

/// The value of a term.
using ModelReader = llvm::function_ref<ir::Scalar(ir::Value)>;

/// Hands ever better models to `accept`, which says whether each counts. `Reached` means that a
/// plain solver has confirmed that none is better than the last.
Optimum findOptimum(Smt& smt, const ir::System& formulas, const OptimisationProblem& problem,
                    llvm::function_ref<bool(ModelReader)> accept);

} // namespace lusv::backend
