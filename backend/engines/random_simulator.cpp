#include "backend/engines/random_simulator.h"

#include "ir/arrays.h"
#include "ir/cone.h"
#include "ir/trace.h"
#include "ir/tuning.h"

namespace lusv::backend {
namespace {

using ir::Scalar;
using ir::Value;

std::vector<Value> withState(const ir::System& system, std::vector<Value> roots) {
  llvm::append_range(roots, ir::assumptionConditions(system));
  llvm::append_range(roots, system.latches());
  return roots;
}

} // namespace

RandomSimulator::RandomSimulator(const ir::System& system, const Vocabulary& vocabulary,
                                 std::vector<Value> observed)
    : roots(withState(system, std::move(observed))),
      evaluator(system, roots,
                [&system](uint32_t function, llvm::ArrayRef<Scalar>) {
                  return Scalar::zero(system.functions()[function].result);
                }),
      inputs(ir::zeroTrace(system, 1).inputs[0]), system_(system), vocabulary_(vocabulary),
      styles_(inputs.size(), {certain, certain / 2}), landmarks_(inputs.size()) {
  for (const Value value : ir::fullCone(system, roots)) {
    for (unsigned side = 0; isComparison(system.op(value)) && side < 2; ++side) {
      const Value input = system.operand(value, side);
      const Scalar* constant = system.constant(system.operand(value, 1 - side));
      if (system.op(input) != ir::Op::Input || !constant || !constant->type().isRing())
        continue;
      const mpq_class number = numberOf(*constant);
      const mpq_class step = constant->type().isReal() && number != 0 ? mpq_class(number / 32) : 1;
      for (const int steps : {-1, 0, 0, 1})
        landmarks_[system.index(input)].push_back(
            scalarOf(constant->type(), number + steps * step));
    }
  }
}

Scalar RandomSimulator::draw(Value input) {
  const std::vector<Scalar>& own = landmarks_[system_.index(input)];
  return own.empty() || below(3) == 0 ? draw(system_.type(input)) : own[below(own.size())];
}

void RandomSimulator::restyle() {
  const auto pick = [&](std::initializer_list<uint32_t> choices) {
    return choices.begin()[below(choices.size())];
  };
  const uint32_t change = pick({certain, certain, certain / 4, certain / 32});
  const uint32_t truth = pick({certain / 2, certain / 8, certain / 64});
  const uint32_t oddOnes = pick({0, certain / 8, certain / 2, certain});
  for (Style& style : styles_) {
    style = {change, truth};
    if (below(certain) < oddOnes)
      style = {pick({0, certain / 16, certain, certain}),
               pick({0, certain / 8, certain / 2, certain * 7 / 8, certain})};
  }
}

Scalar RandomSimulator::draw(ir::Type type) {
  const auto family = std::ranges::find(vocabulary_.families, type, &Vocabulary::Family::type);
  const uint32_t kind = below(16);
  if (type.isBool())
    return Scalar::boolean(kind % 2 == 0);
  if (type.isArray()) {
    const Scalar filled = ir::makeArray(type, {draw(type.element())});
    const Scalar index = draw(type.index());
    return kind < 4 ? filled : ir::writeArray(filled, index, draw(type.element()));
  }
  if (family != vocabulary_.families.end() && kind < 8) {
    const mpq_class& near = family->thresholds[below(family->thresholds.size())];
    return scalarOf(type,
                    type.isReal() && kind < 4 ? mpq_class(near * (30 + below(4)) / 32) : near);
  }
  if (kind == 15 && drawsExtremes)
    return Scalar::ofInteger(
        type,
        (mpz_class(below(2) == 0 ? 1 : -1) << below(type.isBitVec() ? type.width : 12)) - below(2));
  return Scalar::ofInteger(type, static_cast<int>(below(25)) - 8);
}

bool RandomSimulator::keepsAssumptions() const {
  return llvm::all_of(system_.assumptions,
                      [&](const ir::Assumption& each) { return evaluator.holds(each.condition); });
}

bool RandomSimulator::keepsGuards() const {
  return llvm::all_of(vocabulary_.sticky, [&](uint32_t literal) {
    const Value latch = vocabulary_.predicates[literal / 2];
    const bool truth = literal % 2 == 0;
    return evaluator.holds(latch) != truth || evaluator.holds(system_.next(latch)) == truth;
  });
}

bool RandomSimulator::isHuge() const {
  return llvm::any_of(system_.latches(), [&](Value latch) {
    if (system_.type(latch).isArray() || system_.type(latch).isData()) {
      const Scalar value = evaluator.get(latch);
      return value.depth() + value.parts().size() > tuning::simMostParts;
    }
    if (evaluator.getSmall(latch) || !system_.type(latch).isExact())
      return false;
    const mpq_class number = numberOf(evaluator.get(latch));
    return mpz_size(number.get_num_mpz_t()) + mpz_size(number.get_den_mpz_t()) >
           tuning::simMostLimbs;
  });
}

/// Random inputs break an assumption or a guard at once, so each further try changes fewer of them.
bool RandomSimulator::step() {
  const uint32_t count = inputs.size();
  for (unsigned tries = 1; tries <= tuning::simMostTries; ++tries) {
    drawn_ = inputs;
    for (const auto [input, value, style] : llvm::zip(system_.inputs(), drawn_, styles_)) {
      const bool isBool = value.type().isBool();
      if (isBool && tries % 2 == 0)
        value = Scalar::boolean(below(count) == 0);
      else if (tries == 1 ? below(certain) < style.change
                          : below(std::min(tries * tries, count + 1)) == 0)
        value = isBool && tries == 1 ? Scalar::boolean(below(certain) < style.truth) : draw(input);
      evaluator.set(input, value);
    }
    spend(tied_.evaluate(evaluator) * evaluator.costPerStep() +
          tuning::simOperationsPerInput * count);
    if (keepsAssumptions() && (tries == tuning::simMostTries || keepsGuards())) {
      inputs.swap(drawn_);
      for (const Value input : tied_.inputs())
        inputs[system_.index(input)] = evaluator.get(input);
      return true;
    }
  }
  return false;
}

void RandomSimulator::nudge() {
  if (!inputs.empty() && below(4) != 0) {
    const Value input = system_.inputs()[below(inputs.size())];
    Scalar& chosen = inputs[system_.index(input)];
    chosen = chosen.type().isBool() ? Scalar::boolean(!chosen.asBool()) : draw(input);
  }
  for (const auto [input, value] : llvm::zip(system_.inputs(), inputs))
    evaluator.set(input, value);
}

uint64_t RandomSimulator::takeWork() {
  return std::exchange(spent_, spent_ % tuning::operationsPerUnit) / tuning::operationsPerUnit;
}

} // namespace lusv::backend
