// An unrolling in a solver: the paths of a system on which its assumptions hold.
#pragma once

#include "backend/smt/solver.h"
#include "backend/smt/unrolling.h"
#include "ir/proof.h"

namespace lusv::backend {

class Path : public Unrolling {
public:
  Path(Smt& smt, const ir::System& system, Start start, bool mayUseIntegers = true)
      : Unrolling(system, start),
        owned_(Solver::make(smt, flat, Theories::of(system).withIntegers(mayUseIntegers))),
        smt_(smt), system_(system), solver(*owned_) {}

  /// The assumptions at one step.
  ir::Value assumptionsAt(uint32_t step);
  /// From now on, considers only paths that reach this step, with the lemmas true all along. The
  /// list of lemmas may grow between calls.
  void extendTo(uint32_t step, llvm::ArrayRef<ir::Claim> lemmas);

  /// A Boolean that implies the formula, and whose value a model gives. One with a quantifier has
  /// no such value itself.
  ir::Value readable(ir::Value formula);

  SatResult check(llvm::ArrayRef<ir::Value> assuming);
  /// After Sat.
  ir::Trace trace(uint32_t length) {
    return Unrolling::trace(
        length, [&](ir::Value value) { return solver.value(value); },
        [&](uint32_t function) { return solver.table(function); });
  }

private:
  std::unique_ptr<Solver> owned_;
  Smt& smt_;
  const ir::System& system_;
  Allowance allowance_;
  std::vector<size_t> lemmasAt_; ///< For each step reached, how many lemmas it has.
  uint32_t charged_ = 0;
  ir::ValueMap names_;

public:
  Solver& solver;
};

} // namespace lusv::backend
