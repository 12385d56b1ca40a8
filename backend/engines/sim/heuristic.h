// Tells a simulation which steps are worth going on from: those that show something new, and those
// that come closer to a target.
#pragma once

#include "backend/engines/vocabulary.h"

namespace lusv::backend {

class Heuristic {
public:
  Heuristic(const ir::System& system, const Vocabulary& vocabulary);

  /// What the step just evaluated is the first to show: a distance between a comparison's sides, a
  /// combination of flags, or one of flags and small numbers.
  enum Novelty : uint8_t { Distance, Flags, State, Nothing };
  Novelty look(const ir::Evaluator& evaluator);
  /// After look(): how far the target is from being reached. It is 0 where it is reached.
  double distance(uint32_t target) const;

  /// In operations on machine words.
  uint64_t costPerLook() const;

private:
  struct Distances {
    double toTrue, toFalse;
  };

  bool isNew(uint64_t feature);
  Distances measure(ir::Value value, const ir::Evaluator& evaluator) const;

  const ir::System& system_;
  const Vocabulary& vocabulary_;
  std::vector<ir::Value> comparisons_;
  std::vector<ir::Value> goals_;     ///< The Booleans that the targets are made of, operands first.
  std::vector<Distances> distances_; ///< By value id.
  llvm::BitVector seen_;             ///< By hash, so a few features are lost.
};

} // namespace lusv::backend
