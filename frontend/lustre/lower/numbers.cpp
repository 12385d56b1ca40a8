#include "frontend/lustre/lower/numbers.h"

#include "frontend/lustre/check/faults.h"
#include "frontend/lustre/lower/collections.h"
#include "frontend/lustre/lower/equality.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/types.h"
#include "ir/partial.h"
#include "ir/scalar_text.h"

namespace lusv::lustre::lowering {
namespace {

bool isNumber(const Shape& shape) {
  return shape.kind == Shape::Integer || shape.kind == Shape::Real;
}

void requireTaken(const Expr& expr, const Shape& shape, const Context& context) {
  context.require(
      takes(expr.op, shape.kind == Shape::Integer, shape.kind == Shape::Real, shape.isMachine()),
      expr.at, &shape);
}

void checkFault(const char* fault, Value safe, const Expr& expr, const Context& context) {
  if (context.build().is(safe, true))
    return;
  const ir::Location at = expr.at;
  context.node.add({.kind = ir::Item::Fault,
                    .name = std::string("no ") + fault + " at " + std::to_string(at.line) + ":" +
                            std::to_string(at.column),
                    .condition = context.build().negate(safe),
                    .location = at,
                    .use = context.use});
}

/// Nothing wraps if the operation gives the same number in a width where it cannot.
void checkOverflow(Op op, llvm::ArrayRef<Value> operands, const Shape& shape, const Expr& expr,
                   const Context& context) {
  if (!context.options().checkOverflow || !shape.isMachine())
    return;
  const ir::Builder build = context.build();
  const unsigned width = shape.scalar.width;
  const Shape wide{Shape::Integer, ir::Type::bitVec(op == Op::Mul ? 2 * width : width + 1)};
  llvm::SmallVector<Value> widened;
  for (const Value operand : operands)
    widened.push_back(convert(operand, shape, wide, context));
  const Value result = convert(build.make(op, operands), shape, wide, context);
  checkFault("overflow", build.make(Op::Eq, {result, build.make(op, widened)}), expr, context);
}

Value divide(const Expr& expr, const Shape& shape, Value a, Value b, const Context& context) {
  const ir::Builder build = context.build();
  const bool isModulo = expr.op == Operator::Modulo;
  const Value isZero =
      build.make(shape.scalar.isFloat() ? Op::FEq : Op::Eq, {b, build.number(shape.scalar, 0)});
  if (build.is(isZero, true)) {
    constexpr const char* message = "division by zero: the divisor is the constant 0";
    if (context.reporter().followsJKind(Difference::ZeroDivisor))
      context.fail(expr.at, message);
    context.reporter().diagnostics.warning(expr.at, message);
    context.reporter().note(Difference::ZeroDivisor, expr.at);
  }
  if (context.options().checkDivision)
    checkFault("division by zero", build.negate(isZero), expr, context);
  if (shape.isMachine() && shape.isUnsigned)
    return build.make(isModulo ? Op::URem : Op::UDiv, {a, b});
  if (shape.isMachine()) {
    if (!isModulo)
      checkOverflow(Op::SDiv, {a, b}, shape, expr, context.along(build.negate(isZero)));
    return build.make(isModulo ? Op::SRem : Op::SDiv, {a, b});
  }
  const Op op = isModulo ? Op::Mod : Op::Div;
  return shape.scalar.isFloat() || build.is(isZero, false)
             ? build.make(op, {a, b})
             : ir::partialDivision(context.module(), op, a, b);
}

/// Each operation on constants can double a number's length.
Value bounded(Value result, const Expr& expr, const Context& context) {
  constexpr size_t mostDigits = 4 * ir::maxLiteralDigits;
  if (const ir::Scalar* constant = context.module().constant(result);
      constant && constant->type().isExact()) {
    const mpq_class number = numberOf(*constant);
    if (mpz_sizeinbase(number.get_num_mpz_t(), 10) + mpz_sizeinbase(number.get_den_mpz_t(), 10) >
        mostDigits)
      context.reporter().overLimit(expr.at, "the number of digits in this constant", mostDigits);
  }
  return result;
}

} // namespace

Term literal(const Expr& expr, bool negative, const Shape& shape, const Context& context) {
  llvm::Expected<ir::Scalar> value =
      ir::parseScalar((negative ? "-" : "") + expr.text.str(), shape.scalar, !shape.isUnsigned);
  if (!value)
    context.fail(expr.at, llvm::toString(value.takeError()));
  return {&shape, {context.module().makeConstant(*value)}};
}

mpz_class constantInteger(const Expr& expr, const Context& context) {
  const std::optional<mpz_class> number = context.program.knownInteger(evaluate(expr, context));
  if (!number)
    context.fail(expr.at, variableInteger);
  return *number;
}

Term unary(const Expr& expr, const Context& context) {
  // The most negative machine integer has no positive literal.
  if (expr.op == Operator::Negate && expr[0].kind == Expr::Integer)
    return literal(expr[0], true, *context.program.integer, context);
  const Term term = evaluate(expr[0], context);
  requireTaken(expr, *term.shape, context);
  if (expr.op == Operator::Negate)
    checkOverflow(Op::Neg, term.values, *term.shape, expr, context);
  return {term.shape,
          {context.build().make(expr.op == Operator::Negate ? Op::Neg : Op::BitNot, term.values)}};
}

Term binary(const Expr& expr, const Context& context) {
  using enum Operator;
  const ir::Builder build = context.build();
  const Term left = evaluate(expr[0], context);
  const Term right = evaluate(expr[1], context);
  const Shape& shape = *left.shape;
  if ((shape.kind == Shape::Set || shape.kind == Shape::Map) && expr.op >= Add)
    return setOperation(expr, left, right, context);
  context.require(expr.op == ShiftLeft || expr.op == ShiftRight
                      ? right.shape->isMachine() && right.shape->scalar == shape.scalar
                      : agree(shape, *right.shape),
                  expr.at, {&shape, right.shape});
  requireTaken(expr, shape, context);
  const auto truth = [&](Value value) { return Term{context.program.boolean, {value}}; };
  if (expr.op == Equal || expr.op == Unequal) {
    const Value same = equal(left, right, context);
    return truth(expr.op == Equal ? same : build.negate(same));
  }

  const Value a = left.values[0];
  const Value b = right.values[0];
  Op op = Op::Add;
  switch (expr.op) {
  case Less: return truth(build.less(a, b, shape.isUnsigned));
  case AtMost: return truth(build.atMost(a, b, shape.isUnsigned));
  case Greater: return truth(build.less(b, a, shape.isUnsigned));
  case AtLeast: return truth(build.atMost(b, a, shape.isUnsigned));
  case Add: break;
  case Subtract: op = Op::Sub; break;
  case Multiply: op = Op::Mul; break;
  case BitOr: op = Op::BitOr; break;
  case BitAnd: op = Op::BitAnd; break;
  case ShiftLeft: op = Op::Shl; break;
  case ShiftRight: op = shape.isUnsigned ? Op::LShr : Op::AShr; break;
  default: return {&shape, {bounded(divide(expr, shape, a, b, context), expr, context)}};
  }
  if (expr.op <= Multiply)
    checkOverflow(op, {a, b}, shape, expr, context);
  return {&shape, {bounded(build.make(op, {a, b}), expr, context)}};
}

Value convert(Value value, const Shape& from, const Shape& to, const Context& context) {
  const ir::Builder build = context.build();
  if (from.scalar == to.scalar)
    return value;
  if (from.isMachine() && to.isMachine()) {
    const Op widen = from.isUnsigned ? Op::ZExt : Op::SExt;
    return build.make(to.scalar.width < from.scalar.width ? Op::Extract : widen, value,
                      {to.scalar});
  }
  if (from.isMachine() && to.scalar.isFloat()) {
    if (from.isUnsigned)
      value = build.make(Op::ZExt, value, {ir::Type::bitVec(from.scalar.width + 1)});
    return build.make(Op::ToFloat, value, {to.scalar});
  }
  // The rest goes through the exact types.
  if (from.isMachine())
    value = build.make(from.isUnsigned ? Op::UToInt : Op::SToInt, value);
  if (from.scalar.isFloat())
    value = ir::partialToReal(context.module(), value);
  if (from.kind != to.kind)
    value = build.make(to.kind == Shape::Real ? Op::ToReal : Op::Floor, value);
  if (!to.scalar.isExact())
    value = build.make(to.isMachine() ? Op::ToBv : Op::ToFloat, value, {to.scalar});
  return value;
}

Term cast(const Expr& expr, const Shape& to, const Context& context) {
  // A literal under a cast is not an `int` first, so --inttype does not limit it.
  const bool negative = expr[0].op == Operator::Negate && expr[0][0].kind == Expr::Integer;
  const Term term = negative || expr[0].kind == Expr::Integer
                        ? literal(negative ? expr[0][0] : expr[0], negative,
                                  *context.program.exactInteger, context)
                        : evaluate(expr[0], context);
  const Shape& from = *term.shape;
  context.require(isNumber(from) && isNumber(to), expr.at, {&from, &to});
  const Value result = convert(term.values[0], from, to, context);
  if (context.options().checkOverflow && to.isMachine() && !agree(from, to)) {
    const Shape exact{Shape::Integer,
                      from.isMachine()
                          ? ir::Type::bitVec(std::max(from.scalar.width, to.scalar.width) + 1)
                          : ir::Type::integer()};
    checkFault("overflow",
               context.build().make(Op::Eq, {convert(result, to, exact, context),
                                             convert(term.values[0], from, exact, context)}),
               expr, context);
  }
  return {&to, {result}};
}

Term bits(const Expr& expr, const Context& context) {
  const Term term = evaluate(expr[0], context);
  context.require(term.shape->isMachine(), expr.at, term.shape);
  const mpz_class high = constantInteger(expr[1], context);
  const mpz_class low = constantInteger(expr[2], context);
  if (low < 0 || low > high || high >= term.shape->scalar.width)
    context.fail(expr.at, "bits are written [high:low], within 0 to " +
                              llvm::Twine(term.shape->scalar.width - 1));
  const Shape* shape = machine(high.get_ui() - low.get_ui() + 1, true, expr.at, context);
  return {shape,
          {context.build().make(Op::Extract, term.values,
                                {shape->scalar, static_cast<uint32_t>(low.get_ui())})}};
}

} // namespace lusv::lustre::lowering
