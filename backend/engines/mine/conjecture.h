// Guesses under guards: all that one round of mining supposes to be invariant.
#pragma once

#include "backend/engines/mine/guess.h"

namespace lusv::backend {

class Conjecture {
public:
  /// Each round supposes more than the one before, at a higher cost.
  static constexpr unsigned rounds = 5, firstRichRound = 3;
  Conjecture(const Vocabulary& vocabulary, unsigned round);

  /// Returns whether the sample weakened it.
  bool admit(const Sample& sample);
  std::vector<ir::Value> conjuncts(ir::System& system);

  /// In operations on machine words.
  uint64_t costPerSample() const { return cost_; }

private:
  struct Region {
    std::vector<uint32_t> guard; ///< Literals.
    std::optional<size_t> wider; ///< A region that contains this one.
    std::vector<std::unique_ptr<Guess>> guesses;
    std::vector<ir::Value> stated; ///< By the guesses, when last asked.
    bool isEmpty = true, isStale = false;
  };
  enum Detail : uint8_t { Singles, Differences, Pairs, Triples };

  size_t addRegion(std::vector<uint32_t> guard, std::optional<size_t> wider, Detail detail);

  const Vocabulary& vocabulary_;
  std::vector<Region> regions_;
  uint64_t cost_ = 0;
};

} // namespace lusv::backend
