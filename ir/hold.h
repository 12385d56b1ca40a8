// Runs a system with its inputs held, for however many steps. Where the latches move by equal
// strides and no comparison changes, it leaps to the end of that stretch.
#pragma once

#include "ir/evaluator.h"

namespace lusv::ir {

/// For each n below `rounds`, `period` steps lead from start + n * strides to the next such state,
/// and give every Boolean the values that they give it for n = 0.
struct Leap {
  std::vector<Value> variables; ///< The inputs too, with a stride of zero.
  std::vector<Scalar> start, strides;
  unsigned period;
  uint64_t rounds;
};

class Hold {
public:
  /// The evaluator must have the same roots.
  Hold(const System& system, llvm::ArrayRef<Value> roots, Evaluator& evaluator);

  /// Takes that many steps. Each that it computes is shown to `observe`, by its number from 0,
  /// before the latches move. If that returns false, the run stops there and so does this.
  bool run(uint64_t steps, llvm::function_ref<bool(uint64_t)> observe);

  bool mayLeap = true;
  std::function<void(const Leap&)> onLeap;

private:
  using State = std::vector<Scalar>;

  State state() const;
  std::optional<Leap> guess(llvm::ArrayRef<State> history) const;
  void follow(Leap& leap);
  std::optional<mpq_class> slope(Value value, Leap& leap) const;
  void land(const Leap& leap, uint64_t& done);

  const System& system_;
  Evaluator& evaluator_;
  std::vector<Value> cone_, variables_;
  bool isAffine_;                 ///< Whether slopes can be followed through the cone.
  std::vector<mpq_class> slopes_; ///< By value id: what each round adds to it.
};

} // namespace lusv::ir
