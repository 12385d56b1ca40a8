#include "backend/engines/mine/guess.h"
#include "ir/tuning.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class Bounds : public Guess {
public:
  Bounds(const Vocabulary& vocabulary, const Vocabulary::Family& family, Terms terms)
      : vocabulary_(vocabulary), type_(family.type), terms_(terms), limits_(family.thresholds) {
    // Most differences that matter are near zero, and those of machine integers can wrap.
    if (terms == Terms::Differences && !type_.isReal() && !vocabulary.isRich)
      limits_ = type_.isBitVec() ? std::vector<mpq_class>{0} : std::vector<mpq_class>{-1, 0, 1};
    for (const mpq_class& limit : limits_)
      rounded_.push_back(limit.get_d());
    const int top = static_cast<int>(limits_.size()) - 1;
    for (const uint32_t a : family.members)
      for (const uint32_t b : family.members)
        for (const uint32_t c :
             terms == Terms::Triples ? llvm::ArrayRef(family.members) : llvm::ArrayRef(b))
          if (terms == Terms::Single ? a == b : a < b && (terms != Terms::Triples || b < c))
            ranges_.push_back({a, b, c, top, 0});
  }

  bool admit(const Sample& sample) override {
    const double sign = terms_ == Terms::Single ? 0 : terms_ == Terms::Differences ? -1 : 1;
    const int count = static_cast<int>(limits_.size());
    bool weakened = false;
    for (BoundedTerm& range : ranges_) {
      const double value = sample.rounded[range.a] + sign * sample.rounded[range.b] +
                           (terms_ == Terms::Triples ? sample.rounded[range.c] : 0);
      // Rounding must not hide that a solver's state is only just outside.
      const auto compare = [&](int limit) {
        if (std::abs(value - rounded_[limit]) > 1e-9 * (1 + std::abs(value)) ||
            (type_.isInt() && std::abs(value) < 1e9))
          return (value > rounded_[limit]) - (value < rounded_[limit]);
        mpq_class exact = sample.exact[range.a] + static_cast<int>(sign) * sample.exact[range.b];
        if (terms_ == Terms::Triples)
          exact += sample.exact[range.c];
        return cmp(exact, limits_[limit]);
      };
      // A whole number that the solver has pushed out several times will not stop soon.
      const auto isHopeless = [&](uint8_t& pushes) {
        return sample.isHypothetical && vocabulary_.isRich && !type_.isReal() &&
               ++pushes > tuning::mineMostPushes;
      };
      if (range.low >= 0 && compare(range.low) < 0 && isHopeless(range.lowPushes)) {
        range.low = -1;
        weakened = true;
      }
      if (range.high < count && compare(range.high) > 0 && isHopeless(range.highPushes)) {
        range.high = count;
        weakened = true;
      }
      for (; range.low >= 0 && compare(range.low) < 0; weakened = true)
        --range.low;
      for (; range.high < count && compare(range.high) > 0; weakened = true)
        ++range.high;
    }
    llvm::erase_if(ranges_,
                   [&](const BoundedTerm& range) { return range.low < 0 && range.high == count; });
    return weakened;
  }

  void state(ir::System& system, std::vector<Value>& into) const override {
    for (const BoundedTerm& range : ranges_) {
      Value term = vocabulary_.numbers[range.a];
      const Value other = vocabulary_.numbers[range.b];
      const bool compares = terms_ == Terms::Differences && type_.isBitVec() && !vocabulary_.isRich;
      if (terms_ != Terms::Single && !compares)
        term = system.make(terms_ == Terms::Differences ? Op::Sub : Op::Add, {term, other});
      if (terms_ == Terms::Triples)
        term = system.make(Op::Add, {term, vocabulary_.numbers[range.c]});
      const auto limit = [&](int i) {
        return compares ? other : system.makeConstant(scalarOf(type_, limits_[i]));
      };
      const Op atMost = type_.isBitVec() ? Op::SLe : Op::Le;
      if (range.low >= 0)
        into.push_back(system.make(atMost, {limit(range.low), term}));
      if (range.high < static_cast<int>(limits_.size()))
        into.push_back(system.make(atMost, {term, limit(range.high)}));
    }
  }

private:
  struct BoundedTerm {
    uint32_t a, b, c;
    int low, high; ///< Positions among the limits; past either end where there is no bound.
    uint8_t lowPushes = 0, highPushes = 0;
  };
  const Vocabulary& vocabulary_;
  ir::Type type_;
  Terms terms_;
  std::vector<mpq_class> limits_;
  std::vector<double> rounded_;
  std::vector<BoundedTerm> ranges_;
};

} // namespace

std::unique_ptr<Guess> boundsGuess(const Vocabulary& vocabulary, const Vocabulary::Family& family,
                                   Terms terms) {
  return std::make_unique<Bounds>(vocabulary, family, terms);
}

} // namespace lusv::backend
