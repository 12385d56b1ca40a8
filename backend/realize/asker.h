// A solver for many small questions about an arena.
#pragma once

#include "backend/realize/arena.h"
#include "backend/smt/solver.h"
#include "ir/tuning.h"

namespace lusv::backend {

/// A question took more than its allowance, which has now grown. Whoever asked starts again later.
struct Stalled {};

class Asker {
public:
  Asker(Smt& smt, Arena& arena) : smt_(smt), arena_(arena) {}

  /// One with no facts, for a few questions.
  Asker blank() const {
    Asker other(smt_, arena_);
    other.allowance_ = allowance_;
    return other;
  }
  void add(ir::Value fact) { facts_.push_back(fact); }
  /// Throws Stalled, or Inexpressible if the solver cannot decide it.
  bool isPossible(llvm::ArrayRef<ir::Value> assuming);
  /// For the model or the core of the last question.
  Solver& answer() { return *solver_; }
  /// After an impossible question: those of its assumptions that it needed.
  std::vector<ir::Value> needed(llvm::ArrayRef<ir::Value> assumptions);

private:
  Smt& smt_;
  Arena& arena_;
  std::vector<ir::Value> facts_;
  std::unique_ptr<Solver> solver_;
  size_t added_ = 0, asked_ = 0;
  Allowance allowance_{tuning::gameFirstAllowance};
};

/// Tries the literals without each in turn. `works` may drop more of them.
void shrink(std::vector<ir::Value>& literals,
            llvm::function_ref<bool(std::vector<ir::Value>&)> works);

/// A new unknown that nothing constrains.
ir::Value newUnknown(ir::System& system, ir::Type type = ir::Type::boolean());

} // namespace lusv::backend
