// Removes "some inputs make this true" from a formula.
#pragma once

#include "backend/smt/smt.h"
#include "ir/system.h"

namespace lusv::backend {

struct Elimination {
  ir::Value formula;   ///< Over the latches alone.
  ir::Value tautology; ///< If this is valid, the formula is exact.
};

/// The result is a disjunction of instances of `body`, each with terms over the latches in place of
/// the inputs. An instance is added while some state and inputs satisfy the body and none so far.
/// Finite inputs get constants, which is expansion; numbers get the witnesses of model-based
/// projection. Throws std::runtime_error if the solver cannot answer.
Elimination eliminateInputs(Smt& smt, ir::System& system, ir::Value body);

} // namespace lusv::backend
