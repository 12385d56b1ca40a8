// A solver for many small questions about the terms of a system.
#pragma once

#include "backend/smt/solver.h"
#include "ir/tuning.h"

namespace lusv::backend {

/// A question took more than its allowance, which has now grown. Whoever asked starts again later.
struct Stalled {};

class Asker {
public:
  Asker(Smt& smt, ir::System& system, Theories theories,
        Allowance allowance = Allowance(tuning::gameFirstAllowance))
      : smt_(smt), system_(system), theories_(theories), allowance_(allowance) {}

  /// One with no facts, for a few questions.
  Asker blank() const { return {smt_, system_, theories_, allowance_}; }
  void add(ir::Value fact) { facts_.push_back(fact); }
  /// Throws Stalled, or Inexpressible if the solver cannot decide it.
  bool isPossible(llvm::ArrayRef<ir::Value> assuming);
  /// For the model or the core of the last question.
  Solver& answer() { return *solver_; }
  /// After an impossible question: those of its assumptions that it needed.
  std::vector<ir::Value> needed(llvm::ArrayRef<ir::Value> assumptions);

private:
  Smt& smt_;
  ir::System& system_;
  Theories theories_;
  std::vector<ir::Value> facts_;
  std::unique_ptr<Solver> solver_;
  size_t added_ = 0, asked_ = 0;
  Allowance allowance_;
};

/// Tries the literals without each in turn. `works` may drop more of them.
void shrink(std::vector<ir::Value>& literals,
            llvm::function_ref<bool(std::vector<ir::Value>&)> works);

/// A new unknown that nothing constrains.
ir::Value newUnknown(ir::System& system, ir::Type type = ir::Type::boolean());

} // namespace lusv::backend
