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
  struct Options {
    std::optional<uint32_t> depth; ///< It gives up a little beyond that step.
    unsigned mostUnits = UINT32_MAX;
    unsigned attempt = 0; ///< Each later one is set up in another way.
  };
  /// Its work is charged to `smt`, but done in a context of its own.
  static std::unique_ptr<Spacer> make(Smt& smt, ir::System& system, const SafetyProblem& problem,
                                      Options options);

  /// One slice of a query that is never stopped, and so keeps its lemmas. Sat if a bad step is
  /// reachable.
  virtual SatResult advance() = 0;
  /// After Unknown: whether the reason is that its work ran out.
  virtual bool isSpent() const = 0;
  /// After Unsat: a formula over the latches, which Spacer says is inductive and safe.
  virtual ir::Value invariant() = 0;
};

} // namespace lusv::backend
