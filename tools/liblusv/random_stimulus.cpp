#include "ir/arrays.h"
#include "ir/cone.h"
#include "ir/floats.h"
#include "tools/liblusv/stimulus.h"

#include <llvm/Support/xxhash.h>

#include <random>

namespace lusv::detail {
namespace {

/// Numbers lie in a stream's subrange, or else within this of zero or of its one bound.
constexpr int64_t spread = 100;

ir::Scalar draw(ir::Type type, const ir::SourceType* source, uint64_t bits);

/// An array has a few exceptions, near index 0. A list is short.
ir::Scalar drawCompound(ir::Type type, const ir::SourceType* source, uint64_t seed,
                        unsigned depth) {
  constexpr unsigned mostExceptions = 4, deepest = 4;
  std::mt19937_64 bits(seed);
  if (type.isArray()) {
    const ir::SourceType near{.low = 0, .high = 2 * mostExceptions};
    ir::Scalar array = ir::makeArray(type, {source && source->isSet && !type.element().isArray()
                                                ? ir::Scalar::boolean(false)
                                                : draw(type.element(), source, bits())});
    for (unsigned left = bits() % (mostExceptions + 1); left > 0; --left) {
      const ir::Scalar index = draw(type.index(), &near, bits());
      array = ir::writeArray(array, index, draw(type.element(), source, bits()));
    }
    return array;
  }
  const std::vector<ir::Datatype::Constructor>& constructors = type.datatype().constructors;
  const uint32_t chosen = bits() % constructors.size();
  if (depth == deepest && constructors[chosen].isRecursive())
    return ir::Scalar::zero(type);
  std::vector<ir::Scalar> parts;
  for (const ir::Datatype::Field& field : constructors[chosen].fields) {
    const ir::SourceType own{.isUnsigned = field.isUnsigned};
    parts.push_back(field.type ? draw(*field.type, &own, bits())
                               : drawCompound(type, nullptr, bits(), depth + 1));
  }
  return ir::Scalar::compound(type, chosen, std::move(parts));
}

ir::Scalar draw(ir::Type type, const ir::SourceType* source, uint64_t bits) {
  if (type.isArray() || type.isData())
    return drawCompound(type, source, bits, 0);
  if (type.isBool())
    return ir::Scalar::boolean((bits & 1) != 0);
  if (type.isReal() || type.isFloat()) {
    const ir::Scalar tenths =
        ir::Scalar::real(mpq_class(static_cast<long>(bits % (20 * spread + 1)) - 10 * spread, 10));
    return type.isReal() ? tenths : ir::roundToFloat(type, tenths.asReal());
  }
  mpz_class low = source && source->isUnsigned ? 0 : -spread;
  mpz_class high = spread;
  if (source && !source->enumerators.empty()) {
    low = 0;
    high = source->enumerators.size() - 1;
  } else if (source && (source->low || source->high)) {
    low = source->low ? *source->low : *source->high - spread;
    high = source->high ? std::max(low, *source->high) : *source->low + spread;
  }
  return ir::Scalar::ofInteger(type, low + bits % (high - low + 1));
}

class RandomStimulus : public Stimulus {
public:
  RandomStimulus(const ir::System& system, uint64_t seed)
      : system_(system), seed_(seed), bits_(seed) {}

  bool drive(uint64_t step, ir::Evaluator& evaluator) override {
    for (const ir::Value input : system_.inputs())
      set(input, evaluator);
    for (const ir::Value latch : step == 0 ? system_.latches() : llvm::ArrayRef<ir::Value>())
      if (!system_.init(latch))
        set(latch, evaluator);
    return true;
  }

  bool canRetry() const override { return true; }

  bool aim(const ir::Assumption& broken, uint64_t step, ir::Evaluator& evaluator) override {
    std::vector<ir::Value> choices, numbers;
    for (const ir::Value value : ir::stepCone(system_, broken.condition)) {
      const ir::Op op = system_.op(value);
      if (op == ir::Op::Input || (op == ir::Op::Latch && step == 0 && !system_.init(value)))
        choices.push_back(value);
      if (system_.type(value).isRing() && system_.operands(value).empty())
        numbers.push_back(value);
    }
    if (choices.empty())
      return false;
    const auto pick = [&](llvm::ArrayRef<ir::Value> some) { return some[bits_() % some.size()]; };
    const ir::Value chosen = pick(choices);
    const ir::Type type = system_.type(chosen);
    const ir::SourceType* source = system_.stream(chosen).type.get();
    if (!type.isRing() || (source && !source->enumerators.empty()) || bits_() % 8 == 0) {
      set(chosen, evaluator);
      return true;
    }
    // At one of the numbers, next to it, or on the way to another.
    const mpq_class from = numberOf(evaluator.get(pick(numbers)));
    const mpq_class to = bits_() % 2 == 0 ? numberOf(evaluator.get(pick(numbers)))
                                          : mpq_class(from + (bits_() % 2 == 0 ? 2 : -2));
    const mpq_class point = from + (to - from) * static_cast<long>(bits_() % 4) / 4;
    evaluator.set(chosen, scalarOf(type, type.isReal() ? point : mpq_class(mpz_class(point))));
    return true;
  }

  /// A hash of the arguments needs no table that would grow.
  ir::Scalar apply(uint32_t function, llvm::ArrayRef<ir::Scalar> arguments) override {
    const std::string call =
        std::to_string(seed_) + entryHeading(system_.functions()[function], arguments);
    return draw(system_.functions()[function].result, nullptr, llvm::xxh3_64bits(call));
  }

private:
  void set(ir::Value variable, ir::Evaluator& evaluator) {
    const ir::Type type = system_.type(variable);
    const ir::SourceType* source = system_.stream(variable).type.get();
    if (type.isInt() && !source)
      evaluator.setSmall(variable, static_cast<int64_t>(bits_() % (2 * spread + 1)) - spread);
    else
      evaluator.set(variable, draw(type, source, bits_()));
  }

  const ir::System& system_;
  uint64_t seed_;
  std::mt19937_64 bits_;
};

} // namespace

std::unique_ptr<Stimulus> randomStimulus(const ir::System& system, uint64_t seed) {
  return std::make_unique<RandomStimulus>(system, seed);
}

} // namespace lusv::detail
