#include "backend/engines/mine/guess.h"

namespace lusv::backend {
namespace {

class Clauses : public Guess {
public:
  Clauses(const Vocabulary& vocabulary, bool inPairs)
      : vocabulary_(vocabulary), seen_(2 * vocabulary.predicates.size()),
        implied_(inPairs ? seen_.size() : 0, llvm::BitVector(seen_.size(), true)) {}

  bool admit(const Sample& sample) override {
    bool weakened = sample.literals.test(seen_);
    seen_ |= sample.literals;
    if (implied_.empty())
      return weakened;
    for (const unsigned literal : sample.literals.set_bits()) {
      weakened |= implied_[literal].test(sample.literals);
      implied_[literal] &= sample.literals;
    }
    return weakened;
  }

  /// Leaves out each implication that follows from the others.
  void state(ir::System& system, std::vector<ir::Value>& into) const override {
    const auto literal = [&](unsigned number) { return vocabulary_.literal(system, number); };
    llvm::BitVector leaders(seen_.size());
    for (unsigned a = 0; a < seen_.size(); ++a) {
      if (!seen_[a])
        into.push_back(literal(a ^ 1));
      if (!seen_[a] || !seen_[a ^ 1] || implied_.empty())
        continue;
      const unsigned leader =
          *llvm::find_if(implied_[a].set_bits(), [&](unsigned b) { return implied_[b][a]; });
      leaders[a] = leader == a;
      if (leader != a && a % 2 == 0)
        into.push_back(system.make(ir::Op::Eq, {literal(leader), literal(a)}));
    }
    for (const unsigned a : leaders.set_bits()) {
      llvm::BitVector direct = implied_[a];
      direct &= leaders;
      direct.reset(a);
      for (const llvm::BitVector all = direct; const unsigned b : all.set_bits())
        if (direct[b])
          direct.reset(implied_[b]).set(b);
      for (const unsigned b : direct.set_bits())
        if ((a ^ 1) < b)
          into.push_back(system.make(ir::Op::Or, {literal(a ^ 1), literal(b)}));
    }
  }

private:
  const Vocabulary& vocabulary_;
  llvm::BitVector seen_;
  std::vector<llvm::BitVector> implied_; ///< For each literal, those that held whenever it did.
};

} // namespace

std::unique_ptr<Guess> clauseGuess(const Vocabulary& vocabulary, bool inPairs) {
  return std::make_unique<Clauses>(vocabulary, inPairs);
}

} // namespace lusv::backend
