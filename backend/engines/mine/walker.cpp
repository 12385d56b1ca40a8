#include "backend/engines/mine/walker.h"

namespace lusv::backend {

bool walk(const ir::System& system, const Vocabulary& vocabulary, Driver& driver,
          llvm::function_ref<ir::Scalar(ir::Value)> model, Conjecture& conjecture) {
  constexpr size_t patience = 12, mostSteps = 400, costPerTerm = 40;
  ir::Evaluator& evaluator = driver.evaluator;
  for (const ir::Value latch : system.latches())
    evaluator.set(latch, model(latch));
  for (const auto [input, value] : llvm::zip(system.inputs(), driver.inputs))
    evaluator.set(input, value = model(input));
  evaluator.evaluate();
  const bool weakened = conjecture.admit(Sample(vocabulary, evaluator));
  for (size_t step = 0, useless = 0; step < mostSteps && useless < patience; ++step) {
    evaluator.advance();
    if (driver.isHuge() || !driver.step())
      break;
    useless = conjecture.admit(Sample(vocabulary, evaluator)) ? 0 : useless + 1;
    driver.spend(costPerTerm * (vocabulary.numbers.size() + vocabulary.predicates.size()) +
                 conjecture.costPerSample());
  }
  driver.restyle();
  return weakened;
}

} // namespace lusv::backend
