#include "backend/smt/z3/wrapping.h"

#include "backend/smt/z3/encoder.h"
#include "ir/tuning.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

Wrapping::Sum Wrapping::sum(Value value, const z3::expr& term) const {
  if (const auto found = sums_.find(value); found != sums_.end())
    return found->second;
  const mpz_class half = mpz_class(1) << (system_.type(value).width - 1);
  return {term, -half, half - 1};
}

/// The congruent number that is in the type's range.
Wrapping::Sum Wrapping::within(const Sum& sum, unsigned width, bool isSigned) const {
  const mpz_class size = mpz_class(1) << width;
  const mpz_class least = isSigned ? mpz_class(-size / 2) : 0;
  const mpz_class first = (sum.low - least) >> width;
  const mpz_class last = (sum.high - least) >> width;
  const auto shifted = [&](const mpz_class& turns) {
    return turns == 0 ? sum.term : sum.term - number(turns * size);
  };
  if (first == last)
    return {shifted(first), sum.low - first * size, sum.high - first * size};
  if (last - first > tuning::wrapMostCases)
    return {z3::mod(sum.term - number(least), number(size)) + number(least), least,
            least + size - 1};
  z3::expr result = shifted(last);
  for (mpz_class turns = last - 1; turns >= first; --turns)
    result = z3::ite(sum.term < number(least + (turns + 1) * size), shifted(turns), result);
  return {result, least, least + size - 1};
}

z3::expr Wrapping::range(Value variable, const z3::expr& term) const {
  const Sum own = sum(variable, term);
  return number(own.low) <= term && term <= number(own.high);
}

Wrapping::Sum Wrapping::compute(Value value, const z3::expr_vector& operands) const {
  const Op op = system_.op(value);
  if (op == Op::Const) {
    const mpz_class constant = ir::toInteger(system_.constant(value)->bits(), true);
    return {number(constant), constant, constant};
  }
  if (isVariable(op))
    return sum(value, freshConstant(context_.int_sort()));
  const unsigned width = system_.type(system_.operands(value).back()).width;
  Sum a = sum(system_.operand(value, op == Op::Ite), operands[op == Op::Ite]);
  Sum b = sum(system_.operands(value).back(), operands.back());
  switch (op) {
  case Op::Wire:
  case Op::Extract: return a;
  case Op::Neg: return {-a.term, -a.high, -a.low};
  case Op::Add: return {a.term + b.term, a.low + b.low, a.high + b.high};
  case Op::Sub: return {a.term - b.term, a.low - b.high, a.high - b.low};
  case Op::Mul: {
    if (b.low != b.high)
      std::swap(a, b);
    const mpz_class ends[] = {a.low * b.low, a.high * b.low};
    return {a.term * b.term, ends[b.low < 0], ends[b.low >= 0]};
  }
  default: break;
  }
  const bool isSigned = op != Op::ZExt && op != Op::UDiv && op != Op::URem;
  a = within(a, width, isSigned);
  b = within(b, width, isSigned);
  if (op == Op::SExt || op == Op::ZExt)
    return a;
  if (op == Op::Ite)
    return {z3::ite(operands[0], a.term, b.term), std::min(a.low, b.low), std::max(a.high, b.high)};
  const z3::expr quotient = z3::ite(a.term >= 0, a.term / b.term, -(-a.term / b.term));
  if (op == Op::SDiv || op == Op::UDiv)
    return {quotient, a.low / b.low, a.high / b.low};
  return {a.term - quotient * b.term, 1 - b.low, b.low - 1};
}

z3::expr Wrapping::encode(Value value, const z3::expr_vector& operands) {
  if (const ir::Type type = system_.type(value); type.isBitVec())
    return within(sums_.insert_or_assign(value, compute(value, operands)).first->second, type.width,
                  true)
        .term;
  const Op op = system_.op(value);
  const auto read = [&](unsigned i) {
    const Value operand = system_.operand(value, i);
    return within(sum(operand, operands[i]), system_.type(operand).width,
                  op != Op::ULt && op != Op::ULe && op != Op::UToInt)
        .term;
  };
  if (op == Op::SToInt || op == Op::UToInt)
    return read(0);
  if (op == Op::Eq)
    return read(0) == read(1);
  return op == Op::SLt || op == Op::ULt ? read(0) < read(1) : read(0) <= read(1);
}

} // namespace lusv::backend
