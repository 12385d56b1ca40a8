// A guess is the strongest statement of one shape that holds in every sample shown to it.
#pragma once

#include "backend/engines/vocabulary.h"

namespace lusv::backend {

class Guess {
public:
  virtual ~Guess() = default;
  /// Returns whether the sample weakened it.
  virtual bool admit(const Sample& sample) = 0;
  /// Its conjuncts, once it has had a sample.
  virtual void state(ir::System& system, std::vector<ir::Value>& into) const = 0;
};

/// The affine equalities among a family (Karr, 1976).
std::unique_ptr<Guess> affineGuess(const Vocabulary& vocabulary, const Vocabulary::Family& family);

enum class Terms : uint8_t { Single, Differences, Sums, Triples };
/// Bounds on each member, on their differences, or on their sums in twos or threes, taken from the
/// thresholds.
std::unique_ptr<Guess> boundsGuess(const Vocabulary& vocabulary, const Vocabulary::Family& family,
                                   Terms terms);

/// That a sum of some integers is at most a sum of others, give or take one; or that it fits the
/// machine integers that they stand for.
std::unique_ptr<Guess> unitSumsGuess(const Vocabulary& vocabulary,
                                     const Vocabulary::Family& family);

/// Predicates that are constant and, `inPairs`, the implications and exclusions between them.
std::unique_ptr<Guess> clauseGuess(const Vocabulary& vocabulary, bool inPairs);

} // namespace lusv::backend
