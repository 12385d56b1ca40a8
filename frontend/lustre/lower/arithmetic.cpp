// Numbers of every kind: literals, operators and casts.
#include "frontend/lustre/lower/lowering.h"
#include "ir/partial.h"
#include "ir/scalar_text.h"

namespace lusv::lustre {
namespace {

bool isNumber(const Type& type) { return type.kind == Type::Integer || type.kind == Type::Real; }

bool takes(Operator op, const Type& type) {
  switch (op) {
  case Operator::Equal:
  case Operator::Unequal: return true;
  case Operator::IntegerDivide:
  case Operator::Modulo: return type.kind == Type::Integer;
  case Operator::BitNot:
  case Operator::BitOr:
  case Operator::BitAnd:
  case Operator::ShiftLeft:
  case Operator::ShiftRight: return type.isMachine();
  default: return isNumber(type);
  }
}

} // namespace

Term Lowering::literal(const Expr& expr, bool negative, const Type& type) {
  llvm::Expected<ir::Scalar> value =
      ir::parseScalar((negative ? "-" : "") + expr.text.str(), type.scalar, !type.isUnsigned);
  if (!value)
    fail(expr.at, llvm::toString(value.takeError()));
  return {&type, {net_.draft.makeConstant(*value)}};
}

std::optional<mpz_class> Lowering::knownInteger(const Term& term) const {
  const ir::Scalar* constant =
      term.type->kind == Type::Integer ? net_.draft.constant(term.values[0]) : nullptr;
  if (!constant)
    return std::nullopt;
  return constant->type().isInt() ? constant->asInt()
                                  : ir::toInteger(constant->bits(), !term.type->isUnsigned);
}

mpz_class Lowering::constantInteger(const Expr& expr, const Context& context) {
  const std::optional<mpz_class> number = knownInteger(evaluate(expr, context));
  if (!number)
    fail(expr.at, "this must be a constant integer");
  return *number;
}

Term Lowering::unary(const Expr& expr, const Context& context) {
  // The most negative machine integer has no positive literal.
  if (expr.op == Operator::Negate && expr[0].kind == Expr::Integer)
    return literal(expr[0], true, *int_);
  const Term term = evaluate(expr[0], context);
  if (!takes(expr.op, *term.type))
    fail(expr.at, "'" + expr.text + "' does not take " + toString(*term.type));
  if (expr.op == Operator::Negate)
    checkOverflow(Op::Neg, term.values, *term.type, expr, context);
  return {term.type, {net_.make(expr.op == Operator::Negate ? Op::Neg : Op::BitNot, term.values)}};
}

Value Lowering::compare(Operator op, const Type& type, Value a, Value b) {
  if (op == Operator::Greater || op == Operator::AtLeast)
    std::swap(a, b);
  const bool strict = op == Operator::Less || op == Operator::Greater;
  if (!type.scalar.isBitVec())
    return net_.make(strict ? Op::Lt : Op::Le, {a, b});
  if (type.isUnsigned)
    return net_.make(strict ? Op::ULt : Op::ULe, {a, b});
  return net_.make(strict ? Op::SLt : Op::SLe, {a, b});
}

Value Lowering::divide(const Expr& expr, const Type& type, Value a, Value b,
                       const Context& context) {
  const bool isModulo = expr.op == Operator::Modulo;
  const Value isZero =
      net_.make(type.scalar.isFloat() ? Op::FEq : Op::Eq, {b, net_.number(type.scalar, 0)});
  if (isZero == net_.boolean(true)) {
    if (isJKind())
      fail(expr.at, "division by zero: the divisor is the constant 0");
    reporter_.diagnostics.warning(expr.at, "division by zero: the divisor is the constant 0");
    reporter_.dialectsDiffer(expr.at, "a constant zero divisor is accepted",
                             "a constant zero divisor is an error");
  }
  if (options_.checkDivision)
    check("division by zero", net_.negate(isZero), expr, context);
  if (type.isMachine() && type.isUnsigned)
    return net_.make(isModulo ? Op::URem : Op::UDiv, {a, b});
  if (type.isMachine()) {
    if (!isModulo)
      checkOverflow(Op::SDiv, {a, b}, type, expr, along(net_.negate(isZero), context));
    return net_.make(isModulo ? Op::SRem : Op::SDiv, {a, b});
  }
  const Op op = isModulo ? Op::Mod : Op::Div;
  return type.scalar.isFloat() || isZero == net_.boolean(false)
             ? net_.make(op, {a, b})
             : ir::partialDivision(net_.draft, op, a, b);
}

/// Each operation on constants can double a number's length.
Value Lowering::bounded(Value result, const Expr& expr) {
  constexpr size_t mostDigits = 4 * ir::maxLiteralDigits;
  if (const ir::Scalar* constant = net_.draft.constant(result);
      constant && constant->type().isExact()) {
    const mpq_class number = numberOf(*constant);
    if (mpz_sizeinbase(number.get_num_mpz_t(), 10) + mpz_sizeinbase(number.get_den_mpz_t(), 10) >
        mostDigits)
      reporter_.overLimit(expr.at, "the number of digits in this constant", mostDigits);
  }
  return result;
}

Term Lowering::binary(const Expr& expr, const Context& context) {
  using enum Operator;
  const Term left = evaluate(expr[0], context);
  const Term right = evaluate(expr[1], context);
  const Type& type = *left.type;
  const bool isShift = expr.op == ShiftLeft || expr.op == ShiftRight;
  if (isShift ? !right.type->isMachine() || right.type->scalar != type.scalar
              : !compatible(type, *right.type))
    fail(expr.at, "'" + expr.text + "' needs operands of one " + (isShift ? "width" : "type") +
                      ", not " + toString(type) + " and " + toString(*right.type));
  if (!takes(expr.op, type))
    fail(expr.at, "'" + expr.text + "' does not take " + toString(type));
  if (expr.op == Equal || expr.op == Unequal) {
    const Value same = equal(left, right, context);
    return truth(expr.op == Equal ? same : net_.negate(same));
  }

  const Value a = left.values[0];
  const Value b = right.values[0];
  Op op = Op::Add;
  switch (expr.op) {
  case Add: break;
  case Subtract: op = Op::Sub; break;
  case Multiply: op = Op::Mul; break;
  case BitOr: op = Op::BitOr; break;
  case BitAnd: op = Op::BitAnd; break;
  case ShiftLeft: op = Op::Shl; break;
  case ShiftRight: op = type.isUnsigned ? Op::LShr : Op::AShr; break;
  case Divide:
  case IntegerDivide:
  case Modulo: return {&type, {bounded(divide(expr, type, a, b, context), expr)}};
  default: return truth(compare(expr.op, type, a, b));
  }
  if (expr.op <= Multiply)
    checkOverflow(op, {a, b}, type, expr, context);
  return {&type, {bounded(net_.make(op, {a, b}), expr)}};
}

Value Lowering::convert(Value value, const Type& from, const Type& to) {
  if (from.scalar == to.scalar)
    return value;
  if (from.isMachine() && to.isMachine()) {
    const Op widen = from.isUnsigned ? Op::ZExt : Op::SExt;
    return net_.make(to.scalar.width < from.scalar.width ? Op::Extract : widen, value, {to.scalar});
  }
  if (from.isMachine() && to.scalar.isFloat()) {
    if (from.isUnsigned)
      value = net_.make(Op::ZExt, value, {ir::Type::bitVec(from.scalar.width + 1)});
    return net_.make(Op::ToFloat, value, {to.scalar});
  }
  // The rest goes through the exact types.
  if (from.isMachine())
    value = net_.make(from.isUnsigned ? Op::UToInt : Op::SToInt, value);
  if (from.scalar.isFloat())
    value = ir::partialToReal(net_.draft, value);
  if (from.kind != to.kind)
    value = net_.make(to.kind == Type::Real ? Op::ToReal : Op::Floor, value);
  if (!to.scalar.isExact())
    value = net_.make(to.isMachine() ? Op::ToBv : Op::ToFloat, value, {to.scalar});
  return value;
}

Term Lowering::cast(const Expr& expr, const Type& to, const Context& context) {
  // A literal under a cast is not an `int` first, so --inttype does not limit it.
  const bool negative = expr[0].op == Operator::Negate && expr[0][0].kind == Expr::Integer;
  const Term term = negative || expr[0].kind == Expr::Integer
                        ? literal(negative ? expr[0][0] : expr[0], negative,
                                  *keep({Type::Integer, ir::Type::integer()}))
                        : evaluate(expr[0], context);
  const Type& from = *term.type;
  if (!isNumber(from) || !isNumber(to))
    fail(expr.at, "cannot convert " + toString(from) + " to " + toString(to));
  const Value result = convert(term.values[0], from, to);
  if (options_.checkOverflow && to.isMachine() && !compatible(from, to)) {
    const bool inBits = from.isMachine();
    const Type exact{Type::Integer,
                     inBits ? ir::Type::bitVec(std::max(from.scalar.width, to.scalar.width) + 1)
                            : ir::Type::integer()};
    check("overflow",
          net_.make(Op::Eq, {convert(result, to, exact), convert(term.values[0], from, exact)}),
          expr, context);
  }
  return {&to, {result}};
}

Term Lowering::bits(const Expr& expr, const Context& context) {
  const Term term = evaluate(expr[0], context);
  if (!term.type->isMachine())
    fail(expr.at, "bits are taken from a machine integer, not from " + toString(*term.type));
  const mpz_class high = constantInteger(expr[1], context);
  const mpz_class low = constantInteger(expr[2], context);
  if (low < 0 || low > high || high >= term.type->scalar.width)
    fail(expr.at,
         "bits are written [high:low], within 0 to " + llvm::Twine(term.type->scalar.width - 1));
  const Type* type = machine(high.get_ui() - low.get_ui() + 1, true, expr.at);
  return {
      type,
      {net_.make(Op::Extract, term.values, {type->scalar, static_cast<uint32_t>(low.get_ui())})}};
}

} // namespace lusv::lustre
