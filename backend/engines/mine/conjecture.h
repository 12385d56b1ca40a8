// Guesses under guards: all that one round of mining supposes to be invariant.
#pragma once

#include "backend/engines/mine/guess.h"

namespace lusv::backend {

/// What one round of mining supposes.
struct Round {
  enum Detail : uint8_t { Singles, Sums, Pairs, Triples, UnitSums };
  /// Under which literals there are guesses of their own.
  enum Guards : uint8_t { None, Predicates, Flags };
  Vocabulary::Size size;
  Detail detail;
  Guards guards = None;
  bool isExact = false;
  uint32_t k = 1;
};

class Conjecture {
public:
  Conjecture(const Vocabulary& vocabulary, const Round& round);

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
  using Detail = Round::Detail;
  using enum Round::Detail;

  size_t addRegion(std::vector<uint32_t> guard, std::optional<size_t> wider, Detail detail);

  const Vocabulary& vocabulary_;
  std::vector<Region> regions_;
  uint64_t cost_ = 0;
};

} // namespace lusv::backend
