#include "backend/engines/mine/walker.h"

#include "ir/cone.h"

namespace lusv::backend {
namespace {

using ir::Value;

std::vector<Value> observed(const ir::System& system, const Vocabulary& vocabulary) {
  std::vector<Value> roots = ir::assumptionConditions(system);
  llvm::append_range(roots, vocabulary.predicates);
  llvm::append_range(roots, system.latches());
  return roots;
}

} // namespace

Walker::Walker(const ir::System& system, const Vocabulary& vocabulary)
    : system_(system), vocabulary_(vocabulary),
      evaluator_(system, observed(system, vocabulary),
                 [&system](uint32_t function, llvm::ArrayRef<ir::Scalar>) {
                   return ir::Scalar::zero(system.functions()[function].result);
                 }) {}

void Walker::mutate(Value input) {
  const ir::Type type = system_.type(input);
  const auto family = std::ranges::find(vocabulary_.families, type, &Vocabulary::Family::type);
  if (type.isBool())
    evaluator_.setSmall(input, random_() % 2);
  else if (family != vocabulary_.families.end() && random_() % 2 == 0)
    evaluator_.set(input,
                   scalarOf(type, family->thresholds[random_() % family->thresholds.size()]));
  else
    evaluator_.set(input, ir::Scalar::ofInteger(type, static_cast<int>(random_() % 25) - 8));
}

/// Random inputs break an assumption or a guard at once, so each further try changes fewer of them.
bool Walker::pickInputs() {
  constexpr unsigned mostTries = 8;
  const llvm::ArrayRef<Value> inputs = system_.inputs();
  for (unsigned tries = 1; tries <= mostTries; ++tries) {
    const bool clears = tries % 2 == 0;
    for (const auto [input, value] : llvm::zip(inputs, kept_)) {
      if (clears && system_.type(input).isBool())
        evaluator_.setSmall(input, random_() % inputs.size() == 0 ? 1 : 0);
      else if (random_() % (tries * tries) == 0)
        mutate(input);
      else
        evaluator_.set(input, value);
    }
    evaluator_.evaluate();
    work_ += evaluator_.operationsPerStep() / 40 + 1;
    const auto holds = [&](const ir::Assumption& each) { return evaluator_.holds(each.condition); };
    const auto survives = [&](uint32_t literal) {
      const Value latch = vocabulary_.predicates[literal / 2];
      const bool truth = literal % 2 == 0;
      return evaluator_.holds(latch) != truth || evaluator_.holds(system_.next(latch)) == truth;
    };
    if (!llvm::all_of(system_.assumptions, holds) ||
        (tries < mostTries && !llvm::all_of(vocabulary_.sticky, survives)))
      continue;
    for (const auto [input, value] : llvm::zip(inputs, kept_))
      value = evaluator_.get(input);
    return true;
  }
  return false;
}

bool Walker::walk(llvm::function_ref<ir::Scalar(Value)> model, Conjecture& conjecture) {
  // Products can double a number's length at each step.
  constexpr size_t patience = 12, mostSteps = 400, mostLimbs = 8;
  for (const Value latch : system_.latches())
    evaluator_.set(latch, model(latch));
  kept_.clear();
  for (const Value input : system_.inputs())
    evaluator_.set(input, kept_.emplace_back(model(input)));
  evaluator_.evaluate();
  const bool weakened = conjecture.admit(Sample(vocabulary_, evaluator_));
  for (size_t step = 0, useless = 0; step < mostSteps && useless < patience; ++step) {
    evaluator_.advance();
    const auto isHuge = [&](Value latch) {
      if (evaluator_.getSmall(latch) || !system_.type(latch).isExact())
        return false;
      const mpq_class number = numberOf(evaluator_.get(latch));
      return mpz_size(number.get_num_mpz_t()) + mpz_size(number.get_den_mpz_t()) > mostLimbs;
    };
    if (llvm::any_of(system_.latches(), isHuge) || !pickInputs())
      break;
    work_ += vocabulary_.numbers.size() + vocabulary_.predicates.size();
    useless = conjecture.admit(Sample(vocabulary_, evaluator_)) ? 0 : useless + 1;
  }
  return weakened;
}

} // namespace lusv::backend
