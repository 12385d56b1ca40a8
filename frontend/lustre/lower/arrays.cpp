#include "frontend/lustre/lower/arrays.h"

#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/numbers.h"
#include "frontend/lustre/lower/parts.h"
#include "frontend/lustre/lower/types.h"
#include "frontend/lustre/lower/unknowns.h"
#include "ir/scalar_text.h"

namespace lusv::lustre::lowering {
namespace {

Term indexOf(const Shape& array, const Expr& expr, const Context& context) {
  Term term = evaluate(expr, context);
  context.require(term.shape->kind == Shape::Integer, expr.at, term.shape);
  const std::optional<mpz_class> known = context.program.knownInteger(term);
  if (context.reporter().followsJKind(Difference::OutOfBounds) && known && !array.size &&
      (*known < 0 || *known >= array.count))
    context.fail(expr.at, "index " + known->get_str() + " is out of bounds for " + toString(array));
  return term;
}

/// Whether the index picks the element that is held at this position.
Value selects(const Shape& array, size_t i, const Term& index, const Context& context) {
  const ir::Builder build = context.build();
  const Shape& shape = *index.shape;
  if (shape.isMachine() && !ir::fits(i, shape.scalar.width, !shape.isUnsigned))
    return build.boolean(false);
  return build.both(build.make(Op::Eq, {index.values[0], build.number(shape.scalar, i)}),
                    isPresent(array, i, context));
}

/// In JKind's reading, nothing lies outside an array that has a last element.
bool hasRest(const Shape& array, const Context& context) {
  return !context.reporter().followsJKind(Difference::OutOfBounds) || array.size ||
         array.count == 0;
}

Value asExact(const Term& index, const Context& context) {
  return convert(index.values[0], *index.shape, *context.program.exactInteger, context);
}

/// An `int` is an argument as it is, and so is any index that an `int` can hold, so that two reads
/// agree.
Term element(const Term& array, const Term& index, const ir::Span& at, const Context& context) {
  const Shape& integer = *context.program.integer;
  const auto read = [&](Value position) {
    return unknownFunction("element", "", array.shape->part(0), {array.values.back(), position},
                           context);
  };
  const Term narrow{&integer, {convert(index.values[0], *index.shape, integer, context)}};
  if (!integer.isMachine() || agree(integer, *index.shape))
    return read(narrow.values[0]);
  const Value exact = asExact(index, context);
  const Term within = read(narrow.values[0]);
  return choose(context.build().make(Op::Eq, {exact, asExact(narrow, context)}), within,
                read(exact), at, context);
}

Value restFunction(const char* what, llvm::ArrayRef<Value> arguments, const ir::Span& at,
                   const Context& context) {
  return unknownFunction(hidden(what, at).name, variantAt(at, context),
                         *context.program.exactInteger, arguments, context)
      .values[0];
}

Term outside(const Term& array, const Term& index, const ir::Span& at, const Context& context) {
  const Shape& shape = *array.shape;
  if (!hasRest(shape, context))
    return array.part(shape.count - 1);
  ++context.node.readsOutside;
  Term result = element(array, index, at, context);
  if (context.program.isRigid(array.values.back()) && context.program.isRigid(index.values[0]))
    return result;
  // Traces of version 0.1.0 give such a value by the place of the read.
  const Term named = context.node.streams(
      ir::Variable::Defined, *unconstrained(shape.part(0), context), hidden("out of bounds", at));
  for (const auto [stream, value] : llvm::zip(named.values, result.values))
    context.node.define(stream, value, at);
  return named;
}

} // namespace

Value isPresent(const Shape& array, size_t i, const Context& context) {
  const ir::Builder build = context.build();
  return array.size ? build.less(build.number(context.module().type(array.size), i), array.size)
                    : build.boolean(true);
}

Value isWhollyHeld(const Shape& array, const Context& context) {
  return context.build().negate(isPresent(array, array.count, context));
}

Value newRest(const Shape& array, llvm::ArrayRef<Value> scalars, const ir::Span& at,
              const Context& context) {
  if (!hasRest(array, context))
    return context.build().number(ir::Type::integer(), 0);
  if (!context.isFunctional || array.size)
    return context.node.variable(ir::Variable::Free, ir::Type::integer(), hidden("rest", at));
  llvm::SmallVector<Value> arguments(scalars);
  arguments.push_back(context.build().number(ir::Type::integer(), array.count));
  return restFunction("rest", arguments, at, context);
}

Term arrayOf(llvm::ArrayRef<Term> elements, const ir::Span& at, const Context& context) {
  if (elements.empty())
    context.fail(at, "an array literal needs an element");
  Term result{context.program.keep(
      {.kind = Shape::Array, .parts = {elements[0].shape}, .count = elements.size()}, at)};
  for (const Term& element : elements) {
    context.expect(*elements[0].shape, element, at);
    llvm::append_range(result.values, element.values);
  }
  result.values.push_back(newRest(*result.shape, result.values, at, context));
  return result;
}

Term repeat(const Expr& expr, const Context& context) {
  Term element = evaluate(expr[0], context);
  Term result{arrayOf(*element.shape, expr[1], context)};
  for (size_t i = 0; i < result.shape->count; ++i)
    llvm::append_range(result.values, element.values);
  if (result.shape->size)
    element.values.push_back(result.shape->size);
  result.values.push_back(result.shape->size && context.isFunctional
                              ? restFunction("rest", element.values, expr.at, context)
                              : newRest(*result.shape, element.values, expr.at, context));
  return result;
}

Term slice(const Expr& expr, const Context& context) {
  const Term whole = evaluate(expr[0], context);
  std::vector<Term> elements;
  for (const size_t i : slicePositions(expr, *whole.shape, context))
    elements.push_back(whole.part(i));
  return arrayOf(elements, expr.at, context);
}

Term concatenate(const Expr& expr, const Context& context) {
  const Term left = evaluate(expr[0], context);
  const Term right = evaluate(expr[1], context);
  if (left.shape->isMachine() && right.shape->isMachine() && expr.text == "++")
    return {machine(left.shape->scalar.width + right.shape->scalar.width, true, expr.at, context),
            {context.build().make(Op::Concat, {left.values[0], right.values[0]})}};
  std::vector<Term> elements;
  for (const Term* side : {&left, &right}) {
    if (side->shape->kind != Shape::Array || side->shape->size)
      context.fail(expr.at, "'" + expr.text + "' does not join " + toString(*left.shape) + " and " +
                                toString(*right.shape));
    for (size_t i = 0; i < side->shape->count; ++i)
      elements.push_back(side->part(i));
  }
  return arrayOf(elements, expr.at, context);
}

Term readElement(const Term& array, const Expr& index, const Context& context) {
  const Shape& shape = *array.shape;
  const Term at = indexOf(shape, index, context);
  const std::optional<mpz_class> known = context.program.knownInteger(at);
  if (known && !shape.size && *known >= 0 && *known < shape.count)
    return array.part(known->get_ui());
  Term result = outside(array, at, index.at, context);
  if (shape.size && context.reporter().followsJKind(Difference::OutOfBounds)) {
    const ir::Builder build = context.build();
    for (size_t i = 0; i < shape.count; ++i)
      result = choose(
          build.make(Op::Eq, {shape.size, build.number(context.program.integer->scalar, i + 1)}),
          array.part(i), result, index.at, context);
  }
  for (size_t i = known && !shape.size ? 0 : shape.count; i-- > 0;)
    result = choose(selects(shape, i, at, context), array.part(i), result, index.at, context);
  return result;
}

/// After a write that misses the held elements, nothing is known of the others.
Term writeElement(Term array, const Expr& index, const Term& element, const Context& context) {
  const ir::Builder build = context.build();
  const Shape& shape = *array.shape;
  const Term at = indexOf(shape, index, context);
  context.expect(shape.part(0), element, index.at);
  context.program.spend(array.values.size(), index.at);
  std::vector<Value> hits;
  for (size_t i = 0; i < shape.count; ++i) {
    hits.push_back(selects(shape, i, at, context));
    for (const auto [k, value] : llvm::enumerate(element.values)) {
      Value& old = array.values[shape.offset(i) + k];
      old = build.choose(hits.back(), value, old);
    }
  }
  if (hasRest(shape, context)) {
    Value& rest = array.values.back();
    llvm::SmallVector<Value> arguments{rest, at.values[0]};
    llvm::append_range(arguments, element.values);
    rest = build.choose(build.make(Op::Or, hits), rest,
                        unknownFunction("write", toString(*at.shape), *context.program.exactInteger,
                                        arguments, context)
                            .values[0]);
  }
  return array;
}

} // namespace lusv::lustre::lowering
