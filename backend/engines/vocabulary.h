// The terms that invariants are guessed from. All read latches alone, and come from the system's
// structure, never from its names.
#pragma once

#include "ir/evaluator.h"

#include <llvm/ADT/BitVector.h>

namespace lusv::backend {

struct Vocabulary {
  enum Size : uint8_t {
    Plain,
    Rich,  ///< With more thresholds, and the sums of latches that the system compares or stores.
    Basis, ///< Only the reals through which the state acts on a step, with fine thresholds.
  };
  /// An exact one reads machine integers as the numbers that they stand for, so no sum wraps.
  explicit Vocabulary(ir::System& system, Size size = Plain, bool isExact = false);

  /// Latches of one numeric type, and the model's own constants of that type, in rising order.
  struct Family {
    ir::Type type;
    std::vector<uint32_t> members; ///< Positions in `numbers`.
    std::vector<mpq_class> thresholds;
    unsigned width = 0; ///< Of the machine integers that they stand for, if they do.
  };
  bool isRich, isBasis;
  std::vector<ir::Value> numbers;
  std::vector<Family> families;

  /// Boolean latches first. Literal 2i is predicate i, and 2i + 1 its negation.
  std::vector<ir::Value> predicates;
  size_t flags = 0;              ///< How many are latches.
  std::optional<uint32_t> first; ///< The literal that holds at the first step only.
  std::vector<uint32_t> sticky;  ///< Literals that stay false once they are false.

  ir::Value literal(ir::System& system, uint32_t number) const;
};

/// A state, in the vocabulary's terms.
struct Sample {
  Sample(const Vocabulary& vocabulary, const ir::Evaluator& evaluator);

  std::vector<mpq_class> exact;
  std::vector<double> rounded;
  llvm::BitVector literals;
  bool isHypothetical = false; ///< Not known to be reachable.
};

} // namespace lusv::backend
