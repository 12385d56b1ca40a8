#include "backend/engines/mine/guess.h"
#include "passes/folder.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class UnitSums : public Guess {
public:
  UnitSums(const Vocabulary& vocabulary, const Vocabulary::Family& family)
      : vocabulary_(vocabulary), members_(family.members),
        bounds_(size_t{1} << 2 * members_.size(), -1) {
    if (family.width != 0)
      largest_ = (mpz_class(1) << (family.width - 1)) - 1;
    for (uint32_t form = 1; form < bounds_.size(); ++form)
      if ((form & form >> members_.size()) == 0)
        forms_.push_back(form);
  }

  bool admit(const Sample& sample) override {
    const size_t count = members_.size();
    std::vector<mpz_class> sums(size_t{1} << count);
    for (uint32_t set = 1; set < sums.size(); ++set)
      sums[set] = sums[set & (set - 1)] + sample.exact[members_[std::countr_zero(set)]].get_num();
    bool weakened = false;
    mpz_class value;
    for (const uint32_t form : forms_) {
      value = sums[form % sums.size()] - sums[form >> count];
      if (value <= std::min(bounds_[form], 1))
        continue;
      const bool fits = largest_ && form < sums.size() && value <= *largest_;
      const int bound = value <= 1 ? static_cast<int>(value.get_si()) : fits ? fitting : none;
      weakened |= std::exchange(bounds_[form], bound) != bound;
    }
    std::erase_if(forms_, [&](uint32_t form) { return bounds_[form] == none; });
    return weakened;
  }

  /// Leaves out each that is the sum of two others.
  void state(ir::System& system, std::vector<Value>& into) const override {
    passes::Folder folder(system);
    for (const uint32_t form : forms_) {
      bool follows = std::popcount(form) < (bounds_[form] == fitting ? 2 : 3);
      for (uint32_t part = (form - 1) & form; part != 0 && !follows; part = (part - 1) & form)
        follows = bounds_[part] + bounds_[form ^ part] <= bounds_[form];
      if (follows)
        continue;
      Value sides[] = {system.makeConstant(ir::Scalar::integer(0)),
                       system.makeConstant(ir::Scalar::integer(
                           bounds_[form] == fitting ? *largest_ : bounds_[form]))};
      for (uint32_t bit = 0; bit < 2 * members_.size(); ++bit)
        if (Value& side = sides[bit / members_.size()]; (form >> bit & 1) != 0)
          side = folder.make(Op::Add, {side, vocabulary_.numbers[members_[bit % members_.size()]]});
      into.push_back(folder.make(Op::Le, sides));
    }
  }

private:
  /// Bounds that stand for the largest machine integer, and for no bound.
  static constexpr int fitting = 50, none = 200;

  const Vocabulary& vocabulary_;
  llvm::ArrayRef<uint32_t> members_;
  std::optional<mpz_class> largest_;
  /// A form has a bit for each member that it adds, and then one for each that it subtracts.
  std::vector<uint32_t> forms_;
  std::vector<int> bounds_; ///< From above, by form.
};

} // namespace

std::unique_ptr<Guess> unitSumsGuess(const Vocabulary& vocabulary,
                                     const Vocabulary::Family& family) {
  return std::make_unique<UnitSums>(vocabulary, family);
}

} // namespace lusv::backend
