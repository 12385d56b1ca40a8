#include "backend/engines/mine/guess.h"
#include "ir/tuning.h"
#include "passes/folder.h"

#include <map>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class Affine : public Guess {
public:
  Affine(const Vocabulary& vocabulary, const Vocabulary::Family& family)
      : vocabulary_(vocabulary), family_(family) {}

  bool admit(const Sample& sample) override {
    if (!std::exchange(hasSample_, true)) {
      for (const uint32_t member : family_.members) {
        const mpq_class& value = sample.exact[member];
        rows_.push_back({{member, value.get_den()}, {constant, -value.get_num()}});
      }
      return true;
    }
    // Of the rows that the sample breaks, the shortest is spent on mending the others.
    std::vector<std::pair<size_t, mpq_class>> broken;
    for (const auto [i, row] : llvm::enumerate(rows_))
      if (mpq_class error = residue(row, sample); error != 0)
        broken.emplace_back(i, std::move(error));
    if (broken.empty())
      return false;
    const auto& [pivot, scale] = *std::ranges::min_element(
        broken, {}, [&](const auto& each) { return rows_[each.first].size(); });
    for (const auto& [i, error] : broken)
      if (i != pivot)
        subtract(rows_[i], error / scale, rows_[pivot]);
    rows_.erase(rows_.begin() + pivot);
    return true;
  }

  void state(ir::System& system, std::vector<Value>& into) const override {
    // Large coefficients are accidents of too few samples, and hard on the solver.
    const auto isLarge = [](const LinearEquation::value_type& term) {
      return term.first != constant && abs(term.second) > tuning::mineLargestCoefficient;
    };
    passes::Folder folder(system);
    const auto number = [&](const mpz_class& value) {
      return system.makeConstant(ir::Scalar::ofInteger(family_.type, value));
    };
    for (const LinearEquation& row : rows_) {
      if (llvm::any_of(row, isLarge))
        continue;
      Value sides[] = {number(0), number(0)};
      for (const auto& [member, factor] : row) {
        Value term = number(abs(factor));
        if (member != constant)
          term = folder.make(Op::Mul, {vocabulary_.numbers[member], term});
        Value& side = sides[factor > 0 ? 0 : 1];
        side = folder.make(Op::Add, {side, term});
      }
      into.push_back(folder.make(Op::Eq, sides));
    }
  }

private:
  /// Coprime integer factors by member, whose sum of products is zero.
  using LinearEquation = std::map<uint32_t, mpz_class>;
  static constexpr uint32_t constant = UINT32_MAX;

  mpq_class residue(const LinearEquation& row, const Sample& sample) const {
    mpq_class sum;
    for (const auto& [member, factor] : row)
      sum += member == constant ? mpq_class(factor) : factor * sample.exact[member];
    // A conserved sum survives wrapping.
    if (family_.type.isBitVec() &&
        mpz_divisible_2exp_p(sum.get_num_mpz_t(), family_.type.width) != 0)
      return 0;
    return sum;
  }

  static void subtract(LinearEquation& row, const mpq_class& times, const LinearEquation& other) {
    for (auto& [member, factor] : row)
      factor *= times.get_den();
    for (const auto& [member, factor] : other)
      row[member] -= times.get_num() * factor;
    std::erase_if(row, [](const auto& term) { return term.second == 0; });
    mpz_class common;
    for (const auto& [member, factor] : row)
      common = gcd(common, factor);
    for (auto& [member, factor] : row)
      factor /= common;
  }

  const Vocabulary& vocabulary_;
  const Vocabulary::Family& family_;
  bool hasSample_ = false;
  std::vector<LinearEquation> rows_;
};

} // namespace

std::unique_ptr<Guess> affineGuess(const Vocabulary& vocabulary, const Vocabulary::Family& family) {
  return std::make_unique<Affine>(vocabulary, family);
}

} // namespace lusv::backend
