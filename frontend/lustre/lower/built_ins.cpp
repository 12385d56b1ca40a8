#include "frontend/lustre/lower/built_ins.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/arrays.h"
#include "frontend/lustre/lower/clocks.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/numbers.h"

namespace lusv::lustre::lowering {
namespace {

void requireArray(const Term& term, size_t size, const Callee& callee, const ir::Span& at,
                  const Context& context) {
  const Shape& shape = *term.shape;
  if (shape.length != size)
    context.fail(at, "'" + callee.name + "' takes arrays of " + llvm::Twine(size) +
                         " element(s) here, not " + toString(shape));
  wishElements(shape, limits::scalars, context);
}

Term iterate(const Callee& callee, llvm::ArrayRef<Term> arguments, const ir::Span& at,
             const Context& context) {
  const size_t carried = callee.builtIn == BuiltIn::Map ? 0 : 1;
  context.require(arguments.size() >= carried, at, {});
  for (const Term& array : arguments.drop_front(carried))
    requireArray(array, callee.sizes[0], callee, at, context);
  std::vector<Term> outputs(arguments.take_front(carried));
  std::vector<std::vector<Term>> columns;
  for (size_t i = 0; i < callee.sizes[0]; ++i) {
    std::vector<Term> inputs = outputs;
    for (const Term& array : arguments.drop_front(carried))
      inputs.push_back(elementAt(array, i, context));
    const std::vector<Term> results = apply(*callee.callees[0], inputs, at, context).spread();
    context.require(results.size() >= carried, at, {});
    if (carried != 0) {
      context.expect(*outputs[0].shape, results[0], at);
      outputs[0] = results[0];
    }
    columns.resize(results.size() - carried);
    for (const auto [column, result] : llvm::zip(columns, llvm::drop_begin(results, carried)))
      column.push_back(result);
  }
  for (const std::vector<Term>& column : columns)
    outputs.push_back(arrayOf(column, at, context));
  return list(outputs, Shape::List, at, context);
}

Value truthOf(const Term& term, const ir::Span& at, const Context& context) {
  context.expect(*context.program.boolean, term, at);
  return term.values[0];
}

Term condact(const Callee& callee, llvm::ArrayRef<Term> arguments, const ir::Span& at,
             const Context& context) {
  context.require(!arguments.empty(), at, {});
  const Value tick = truthOf(arguments[0], at, context);
  Context running = context.used(ir::Use::Hold, tick).sampled(tick);
  running.isActivated = true;
  return hold(tick, apply(*callee.callees[0], arguments.drop_front(), at, running),
              callee.constants[0], at, context);
}

Value fewAreTrue(bool allowsOne, llvm::ArrayRef<Term> terms, const ir::Span& at,
                 const Context& context) {
  const ir::Builder build = context.build();
  Value one = build.boolean(false);
  Value two = one;
  for (const Term& term : terms) {
    const Value next = truthOf(term, at, context);
    two = build.either(two, build.both(one, next));
    one = build.either(one, next);
  }
  return build.negate(allowsOne ? two : one);
}

Value boolRed(const Callee& callee, llvm::ArrayRef<Term> arguments, const ir::Span& at,
              const Context& context) {
  const ir::Builder build = context.build();
  context.require(arguments.size() == 1, at, {});
  requireArray(arguments[0], callee.sizes[2], callee, at, context);
  context.program.spend(callee.sizes[2], at);
  const auto number = [&](size_t n) { return build.number(ir::Type::integer(), n); };
  Value count = number(0);
  for (size_t i = 0; i < callee.sizes[2]; ++i)
    count = build.make(
        Op::Add, {count, build.choose(truthOf(elementAt(arguments[0], i, context), at, context),
                                      number(1), number(0))});
  const Value isEnough = build.atMost(number(callee.sizes[0]), count);
  return build.both(isEnough, build.atMost(count, number(callee.sizes[1])));
}

} // namespace

Term applyBuiltIn(const Callee& callee, llvm::ArrayRef<Term> arguments, const ir::Span& at,
                  const Context& context) {
  const Shape* boolean = context.program.boolean;
  switch (callee.builtIn) {
  case BuiltIn::AtMostOne: return {boolean, {fewAreTrue(true, arguments, at, context)}};
  case BuiltIn::Nor: return {boolean, {fewAreTrue(false, arguments, at, context)}};
  case BuiltIn::BoolRed: return {boolean, {boolRed(callee, arguments, at, context)}};
  case BuiltIn::Condact: return condact(callee, arguments, at, context);
  default: return iterate(callee, arguments, at, context);
  }
}

Term power(const Expr& expr, const Context& context) {
  const Term base = evaluate(expr[0], context);
  const mpz_class exponent = constantInteger(expr[1], context);
  context.require(base.shape->kind == Shape::Integer || base.shape->kind == Shape::Real, expr.at,
                  base.shape);
  if (exponent < 0)
    context.fail(expr[1].at, "an exponent cannot be negative");
  if (exponent > limits::exponent)
    context.reporter().overLimit(expr[1].at, "this exponent", limits::exponent);
  if (exponent == 0)
    return {base.shape, {context.build().number(base.shape->scalar, 1)}};
  Term product = base;
  for (size_t i = 1; i < exponent; ++i)
    product = apply({.operation = &expr[2]}, {product, base}, expr.at, context);
  return product;
}

} // namespace lusv::lustre::lowering
