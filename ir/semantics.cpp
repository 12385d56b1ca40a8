#include "ir/semantics.h"

#include "ir/arrays.h"
#include "ir/floats.h"

#include <stdexcept>

namespace lusv::ir {
namespace {

constexpr auto nearestEven = llvm::APFloat::rmNearestTiesToEven;

[[noreturn]] void illTyped(Op op, Type type) {
  throw std::logic_error("'" + info(op).name.str() + "' has no value on " + toString(type));
}

Scalar onIntegers(Op op, const mpz_class& a, const mpz_class& b, Parameter parameter) {
  const auto remainder = [&] {
    mpz_class result;
    mpz_mod(result.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
    return result;
  };
  switch (op) {
  case Op::Neg: return Scalar::integer(-a);
  case Op::Add: return Scalar::integer(a + b);
  case Op::Sub: return Scalar::integer(a - b);
  case Op::Mul: return Scalar::integer(a * b);
  case Op::Div: return Scalar::integer(b == 0 ? mpz_class(0) : mpz_class((a - remainder()) / b));
  case Op::Mod: return Scalar::integer(b == 0 ? a : remainder());
  case Op::Lt: return Scalar::boolean(a < b);
  case Op::Le: return Scalar::boolean(a <= b);
  case Op::ToReal: return Scalar::real(a);
  case Op::ToBv: return Scalar::ofInteger(parameter.type, a);
  default: illTyped(op, Type::integer());
  }
}

Scalar onReals(Op op, const mpq_class& a, const mpq_class& b, Parameter parameter) {
  switch (op) {
  case Op::Neg: return Scalar::real(-a);
  case Op::Add: return Scalar::real(a + b);
  case Op::Sub: return Scalar::real(a - b);
  case Op::Mul: return Scalar::real(a * b);
  case Op::Div: return Scalar::real(b == 0 ? mpq_class(0) : mpq_class(a / b));
  case Op::Lt: return Scalar::boolean(a < b);
  case Op::Le: return Scalar::boolean(a <= b);
  case Op::Floor: return onIntegers(Op::Div, a.get_num(), a.get_den(), {});
  case Op::ToFloat: return roundToFloat(parameter.type, a);
  default: illTyped(op, Type::real());
  }
}

Scalar onBits(Op op, const llvm::APInt& a, const llvm::APInt& b, Parameter parameter) {
  const auto bits = Scalar::bitVec;
  const unsigned width = a.getBitWidth();
  switch (op) {
  case Op::Neg: return bits(-a);
  case Op::Add: return bits(a + b);
  case Op::Sub: return bits(a - b);
  case Op::Mul: return bits(a * b);
  case Op::SDiv:
    if (b.isZero())
      return bits(a.isNegative() ? llvm::APInt(width, 1) : llvm::APInt::getAllOnes(width));
    return bits(a.sdiv(b));
  case Op::UDiv: return bits(b.isZero() ? llvm::APInt::getAllOnes(width) : a.udiv(b));
  case Op::SRem: return bits(b.isZero() ? a : a.srem(b));
  case Op::URem: return bits(b.isZero() ? a : a.urem(b));
  case Op::SLt: return Scalar::boolean(a.slt(b));
  case Op::SLe: return Scalar::boolean(a.sle(b));
  case Op::ULt: return Scalar::boolean(a.ult(b));
  case Op::ULe: return Scalar::boolean(a.ule(b));
  case Op::BitNot: return bits(~a);
  case Op::BitAnd: return bits(a & b);
  case Op::BitOr: return bits(a | b);
  case Op::BitXor: return bits(a ^ b);
  case Op::Shl: return bits(a.shl(b));
  case Op::LShr: return bits(a.lshr(b));
  case Op::AShr: return bits(a.ashr(b));
  case Op::Concat: return bits(a.concat(b));
  case Op::Extract: return bits(a.extractBits(parameter.type.width, parameter.index));
  case Op::ZExt: return bits(a.zext(parameter.type.width));
  case Op::SExt: return bits(a.sext(parameter.type.width));
  case Op::SToInt: return Scalar::integer(toInteger(a, true));
  case Op::UToInt: return Scalar::integer(toInteger(a, false));
  case Op::ToFloat: return roundToFloat(parameter.type, toInteger(a, true));
  default: illTyped(op, Type::bitVec(width));
  }
}

Scalar onFloats(Op op, const Scalar& left, const Scalar& right, Parameter parameter) {
  llvm::APFloat a = toAPFloat(left);
  const llvm::APFloat b = toAPFloat(right);
  bool losesInfo = false;
  switch (op) {
  case Op::Neg: a.changeSign(); break;
  case Op::Add: a.add(b, nearestEven); break;
  case Op::Sub: a.subtract(b, nearestEven); break;
  case Op::Mul: a.multiply(b, nearestEven); break;
  case Op::Div: a.divide(b, nearestEven); break;
  case Op::Lt: return Scalar::boolean(a < b);
  case Op::Le: return Scalar::boolean(a <= b);
  case Op::FEq: return Scalar::boolean(a == b);
  case Op::ToReal: return Scalar::real(toRational(left));
  case Op::ToFloat:
    a.convert(floatFormat(parameter.type), nearestEven, &losesInfo);
    return fromAPFloat(parameter.type, a);
  default: illTyped(op, left.type());
  }
  return fromAPFloat(left.type(), a);
}

Scalar fieldOf(const Scalar& data, uint32_t number) {
  const Type type = data.type();
  const Datatype& described = type.datatype();
  const auto [constructor, position] = described.locate(number).value_or(std::pair(0U, 0U));
  if (constructor == data.constructor())
    return data.parts()[position];
  return Scalar::zero(
      described.constructors[constructor].fields[position].type.value_or(data.type()));
}

} // namespace

Scalar compute(Op op, llvm::ArrayRef<Scalar> operands, Parameter parameter) {
  if (op == Op::Construct)
    return Scalar::compound(parameter.type, parameter.index, operands.vec());
  const Scalar& a = operands.front();
  const Scalar& b = operands.back();
  const auto holds = [](const Scalar& value) { return value.asBool(); };
  switch (op) {
  case Op::Not: return Scalar::boolean(!a.asBool());
  case Op::And: return Scalar::boolean(llvm::all_of(operands, holds));
  case Op::Or: return Scalar::boolean(llvm::any_of(operands, holds));
  case Op::Xor: return Scalar::boolean(a != b);
  case Op::Implies: return Scalar::boolean(!a.asBool() || b.asBool());
  case Op::Ite: return a.asBool() ? operands[1] : operands[2];
  case Op::Eq: return Scalar::boolean(a == b);
  case Op::Select: return readArray(a, b);
  case Op::Store: return writeArray(a, operands[1], b);
  case Op::Fill: return makeArray(parameter.type, {a});
  case Op::Merge: return mergeArrays(a, operands[1], b);
  case Op::Is: return Scalar::boolean(a.constructor() == parameter.index);
  case Op::Field: return fieldOf(a, parameter.index);
  default: break;
  }
  switch (a.type().kind) {
  case Type::Int: return onIntegers(op, a.asInt(), b.asInt(), parameter);
  case Type::Real: return onReals(op, a.asReal(), b.asReal(), parameter);
  case Type::BitVec: return onBits(op, a.bits(), b.bits(), parameter);
  case Type::Float: return onFloats(op, a, b, parameter);
  default: illTyped(op, a.type());
  }
}

} // namespace lusv::ir
