#include "ir/hold.h"

#include "ir/cone.h"
#include "ir/semantics.h"
#include "ir/tuning.h"

namespace lusv::ir {
namespace {

/// Ends the leap before `distance + n * slope` changes its sign.
void keepSign(const mpq_class& distance, const mpq_class& slope, Leap& leap) {
  if (slope == 0 || sgn(distance) == sgn(slope))
    return;
  const mpq_class ratio = abs(distance / slope);
  const mpz_class rounds = (ratio.get_num() + ratio.get_den() - 1) / ratio.get_den();
  if (rounds < leap.rounds)
    leap.rounds = rounds.get_ui();
}

/// Reads a number. For a bit-vector, ends the leap before that reading wraps.
mpq_class unwrapped(const Scalar& scalar, bool isSigned, const mpq_class& slope, Leap& leap) {
  if (!scalar.type().isBitVec())
    return numberOf(scalar);
  const mpz_class size = mpz_class(1) << scalar.type().width;
  const mpz_class low = isSigned ? mpz_class(-size / 2) : 0;
  mpq_class number = toInteger(scalar.bits(), isSigned);
  keepSign(number - low + 1, slope, leap);
  keepSign(number - low - size, slope, leap);
  return number;
}

/// Nothing if something that is not a number has changed.
std::optional<std::vector<Scalar>> difference(llvm::ArrayRef<Scalar> to,
                                              llvm::ArrayRef<Scalar> from) {
  std::vector<Scalar> strides;
  for (const auto [a, b] : llvm::zip(to, from)) {
    if (!a.type().isRing() && a != b)
      return std::nullopt;
    strides.push_back(a == b ? Scalar::zero(a.type()) : compute(Op::Sub, {a, b}));
  }
  return strides;
}

mpq_class slopeOf(const Scalar& stride) { return stride.type().isRing() ? numberOf(stride) : 0; }

} // namespace

Hold::Hold(const System& system, llvm::ArrayRef<Value> roots, Evaluator& evaluator)
    : system_(system), evaluator_(evaluator), cone_(fullCone(system, roots)) {
  llvm::copy_if(cone_, std::back_inserter(variables_),
                [&](Value value) { return isVariable(system.op(value)); });
  isAffine_ = !hasBindersOrRecursion(system, cone_);
}

Hold::State Hold::state() const {
  State values;
  for (const Value variable : variables_)
    values.push_back(evaluator_.get(variable));
  return values;
}

std::optional<Leap> Hold::guess(llvm::ArrayRef<State> history) const {
  const size_t last = history.size() - 1;
  for (unsigned period = 1; period <= tuning::leapLongestPeriod; ++period) {
    const auto strides = difference(history[last], history[last - period]);
    bool repeats = strides.has_value();
    for (size_t i = period; repeats && i < last; ++i)
      repeats = strides == difference(history[i], history[i - period]);
    if (repeats)
      return Leap{variables_, history[last], *strides, period};
  }
  return std::nullopt;
}

/// Nothing if the value is not affine in the round's number.
std::optional<mpq_class> Hold::slope(Value value, Leap& leap) const {
  const llvm::ArrayRef<Value> operands = system_.operands(value);
  const Op op = system_.op(value);
  if (llvm::all_of(operands, [&](Value operand) { return slopes_[operand.id] == 0; }))
    return 0;
  const mpq_class& a = slopes_[operands.front().id];
  const mpq_class& b = slopes_[operands.back().id];
  const auto read = [&](Value operand) {
    const bool isSigned = op != Op::ULt && op != Op::ULe && op != Op::ZExt && op != Op::UToInt;
    return unwrapped(evaluator_.get(operand), isSigned, slopes_[operand.id], leap);
  };
  switch (op) {
  case Op::Wire:
  case Op::ToBv: return a;
  case Op::Ite: return evaluator_.holds(operands[0]) ? slopes_[operands[1].id] : b;
  case Op::Neg: return -a;
  case Op::Add: return a + b;
  case Op::Sub: return a - b;
  case Op::Mul:
    if (a != 0 && b != 0)
      return std::nullopt;
    return a == 0 ? b * read(operands[0]) : a * read(operands[1]);
  case Op::Eq:
  case Op::Lt:
  case Op::Le:
  case Op::SLt:
  case Op::SLe:
  case Op::ULt:
  case Op::ULe: keepSign(read(operands[0]) - read(operands[1]), a - b, leap); return 0;
  case Op::ToReal:
  case Op::SExt:
  case Op::ZExt:
  case Op::SToInt:
  case Op::UToInt: read(operands[0]); return a;
  case Op::Div:
  case Op::Mod: break;
  default: return std::nullopt;
  }
  const mpq_class divisor = read(operands[1]);
  if (b != 0 || divisor == 0)
    return std::nullopt;
  const mpq_class ratio = a / divisor;
  if (system_.type(value).isReal() || ratio.get_den() == 1)
    return op == Op::Div ? ratio : 0;
  // The quotient stays as it is while the remainder is in range.
  const mpq_class rest =
      numberOf(compute(Op::Mod, {evaluator_.get(operands[0]), evaluator_.get(operands[1])}));
  keepSign(rest + 1, a, leap);
  keepSign(rest - abs(divisor), a, leap);
  return op == Op::Div ? 0 : a;
}

/// Works out the slopes of the step just computed, and moves them into the latches.
void Hold::follow(Leap& leap) {
  for (const Value value : cone_) {
    if (isVariable(system_.op(value)) || leap.rounds < 2)
      continue;
    const Type type = system_.type(value);
    const std::optional<mpq_class> found = slope(value, leap);
    if (!found)
      leap.rounds = 0;
    else
      slopes_[value.id] = type.isBitVec() ? numberOf(scalarOf(type, *found)) : *found;
  }
  std::vector<mpq_class> next;
  next.reserve(variables_.size());
  for (const Value variable : variables_)
    next.push_back(system_.op(variable) == Op::Latch ? slopes_[system_.next(variable).id] : 0);
  for (const auto [variable, each] : llvm::zip(variables_, next))
    slopes_[variable.id] = each;
}

/// After the first round: if it went as guessed, so do all the others.
void Hold::land(const Leap& leap, uint64_t& done) {
  if (leap.rounds < 2 || difference(state(), leap.start) != leap.strides)
    return;
  for (const auto [variable, stride] : llvm::zip(variables_, leap.strides))
    if (slopes_[variable.id] != slopeOf(stride))
      return;
  for (const auto [variable, start] : llvm::zip(variables_, leap.start))
    if (slopes_[variable.id] != 0)
      evaluator_.set(variable,
                     scalarOf(start.type(), numberOf(start) + slopes_[variable.id] * leap.rounds));
  done += (leap.rounds - 1) * leap.period;
  if (onLeap)
    onLeap(leap);
}

bool Hold::run(uint64_t steps, llvm::function_ref<bool(uint64_t)> observe) {
  // A try costs as much as hundreds of steps, so each that gains little puts off the next.
  uint64_t done = 0;
  const auto step = [&](Leap* leap) {
    evaluator_.evaluate();
    if (!observe(done))
      return false;
    if (leap)
      follow(*leap);
    evaluator_.advance();
    ++done;
    return true;
  };
  for (uint64_t wait = tuning::leapLeastWait; done < steps;) {
    const bool tries = mayLeap && isAffine_ && steps - done > wait + tuning::leapWorthwhileSteps;
    for (const uint64_t until = tries ? done + wait : steps; done < until;)
      if (!step(nullptr))
        return false;
    std::vector<State> history;
    for (; tries && history.size() <= 2 * tuning::leapLongestPeriod; history.push_back(state()))
      if (!step(nullptr))
        return false;
    const uint64_t before = done;
    if (std::optional<Leap> leap = tries ? guess(history) : std::nullopt) {
      leap->rounds = (steps - done) / leap->period;
      slopes_.resize(system_.size());
      for (const auto [variable, stride] : llvm::zip(variables_, leap->strides))
        slopes_[variable.id] = slopeOf(stride);
      for (unsigned i = 0; i < leap->period; ++i)
        if (!step(&*leap))
          return false;
      land(*leap, done);
    }
    wait = done - before > tuning::leapWorthwhileSteps ? tuning::leapLeastWait : 2 * wait;
  }
  return true;
}

} // namespace lusv::ir
