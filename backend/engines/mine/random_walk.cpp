#include "backend/engines/mine/random_walk.h"

#include "ir/tuning.h"

namespace lusv::backend {
namespace {

/// Towards zero, and only those that have grown long.
void roundReals(const ir::System& system, ir::Evaluator& evaluator) {
  for (const ir::Value latch : system.latches()) {
    if (!system.type(latch).isReal())
      continue;
    const mpq_class value = evaluator.get(latch).asReal();
    if (mpz_sizeinbase(value.get_den_mpz_t(), 2) > 2 * tuning::mineRoundedBits)
      evaluator.set(latch,
                    ir::Scalar::real(mpq_class(mpz_class(value << tuning::mineRoundedBits)) >>
                                     tuning::mineRoundedBits));
  }
}

} // namespace

bool walk(const ir::System& system, const Vocabulary& vocabulary, RandomSimulator& simulator,
          llvm::function_ref<ir::Scalar(ir::Value)> model, Conjecture& conjecture, bool isInitial,
          bool goesOn) {
  // Far bounds show only on long runs.
  const size_t patience =
                   isInitial && vocabulary.isRich ? tuning::mineLongPatience : tuning::minePatience,
               mostSteps = 32 * patience;
  const auto admit = [&] {
    Sample sample(vocabulary, simulator.evaluator);
    sample.isHypothetical = !isInitial;
    return conjecture.admit(sample);
  };
  ir::Evaluator& evaluator = simulator.evaluator;
  for (const ir::Value latch : system.latches())
    evaluator.set(latch, model(latch));
  for (const auto [input, value] : llvm::zip(system.inputs(), simulator.inputs))
    evaluator.set(input, value = model(input));
  evaluator.evaluate();
  const bool weakened = admit();
  // The solver's inputs push a bound outwards, and go on doing so if they are held.
  for (size_t useless = 0; vocabulary.isBasis && goesOn && useless < tuning::mineHoldPatience;) {
    evaluator.advance();
    roundReals(system, evaluator);
    evaluator.evaluate();
    simulator.spend(evaluator.costPerStep() + conjecture.costPerSample());
    if (simulator.isHuge() || !simulator.keepsAssumptions())
      return weakened;
    useless = admit() ? 0 : useless + 1;
  }
  for (size_t step = 0, useless = 0; goesOn && step < mostSteps && useless < patience; ++step) {
    evaluator.advance();
    if (simulator.isHuge() || !simulator.step())
      break;
    useless = admit() ? 0 : useless + 1;
    if (step % patience == patience - 1 && vocabulary.isRich)
      simulator.restyle();
    simulator.spend(tuning::mineOperationsPerTerm *
                        (vocabulary.numbers.size() + vocabulary.predicates.size()) +
                    conjecture.costPerSample());
  }
  simulator.restyle();
  return weakened;
}

} // namespace lusv::backend
