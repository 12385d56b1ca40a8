// The solver that checks proofs. It has scopes, gives no model, and is always Z3.
#pragma once

#include "backend/smt/solver.h"

namespace lusv::backend {

/// Formulas are values of one system, whose inputs and latches are all free.
class Prover {
public:
  Prover(Smt& smt, const ir::System& formulas, Theories theories);
  ~Prover();

  void push();
  void pop();
  void add(ir::Value formula);
  /// With as much work as it takes, up to `mostUnits`, unless that may have no end.
  SatResult decide(unsigned mostUnits = UINT32_MAX);

private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

} // namespace lusv::backend
