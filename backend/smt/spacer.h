// Z3's Spacer with global guidance (Krishnan, Chen, Shoham and Gurfinkel, 2020), on three Horn
// clauses: Init -> Inv, Inv and Trans -> Inv', Inv and Bad -> Error.
#pragma once

#include "backend/smt/solver.h"

namespace lusv::backend {

/// Whether a bad step is reachable, in a part of a system that reads nothing outside itself.
struct SafetyProblem {
  Theories theories;
  std::vector<ir::Value> latches;
  std::vector<ir::Value> inputs; ///< Each use of an unknown function counts as one.
  ir::Value init, bad;
  ir::Value allowed; ///< Holds at every step.
};

class Spacer {
public:
  virtual ~Spacer() = default;
  /// With a depth, it gives up a little beyond that step.
  static std::unique_ptr<Spacer> make(Smt& smt, ir::System& system, const SafetyProblem& problem,
                                      std::optional<uint32_t> depth);

  /// Sat if a bad step is reachable.
  virtual SatResult check(Allowance& allowance) = 0;
  /// After Unsat: a formula over the latches, which Spacer says is inductive and safe.
  virtual ir::Value invariant() = 0;
};

} // namespace lusv::backend
