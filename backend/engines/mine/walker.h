// Random walks from a state that the solver found. Whatever is to be invariant must hold along them
// too, so each query rules out many guesses instead of one.
#pragma once

#include "backend/engines/mine/conjecture.h"

#include <random>

namespace lusv::backend {

class Walker {
public:
  Walker(const ir::System& system, const Vocabulary& vocabulary);

  /// Shows the conjecture the step that `model` gives values for, and then steps that follow it,
  /// for as long as they teach it something. Returns whether the first weakened it.
  bool walk(llvm::function_ref<ir::Scalar(ir::Value)> model, Conjecture& conjecture);
  /// The cost of the walks since the last call, in Z3's units, roughly.
  uint64_t takeWork() { return std::exchange(work_, 0); }

private:
  bool pickInputs();
  void mutate(ir::Value input);

  const ir::System& system_;
  const Vocabulary& vocabulary_;
  ir::Evaluator evaluator_;
  std::vector<ir::Scalar> kept_; ///< The last inputs that broke no assumption and no guard.
  std::mt19937 random_;
  uint64_t work_ = 0;
};

} // namespace lusv::backend
