// Removes "some inputs make this true" from a formula.
#pragma once

#include "backend/smt/exists.h"

namespace lusv::backend {

/// The result is a disjunction of instances of the body, each with terms over the latches in place
/// of the inputs. An instance is added while some state and inputs satisfy the body and none so
/// far. Finite inputs get constants, which is expansion; numbers get the witnesses of model-based
/// projection.
class Elimination {
public:
  Elimination(Smt& smt, ir::System& system, ir::Value body);

  /// One query. Sat adds an instance, and Unsat says that they are complete.
  SatResult advance(Allowance& allowance) { return exists_.advance(allowance); }
  /// Over the latches alone.
  ir::Value formula() const { return exists_.disjunction(); }
  /// If this is valid, the formula is exact.
  ir::Value tautology();

private:
  ir::System& system_;
  ir::Value body_;
  Exists exists_;
};

} // namespace lusv::backend
