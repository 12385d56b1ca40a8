#include "frontend/lustre/lower/arrays.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/numbers.h"
#include "frontend/lustre/lower/packing.h"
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
  if (context.reporter().followsJKind(Difference::OutOfBounds) && known && array.length &&
      (*known < 0 || *known >= *array.length))
    context.fail(expr.at, "index " + known->get_str() + " is out of bounds for " + toString(array));
  return term;
}

/// Whether the index picks the element at this position.
Value selects(size_t i, const Term& index, const Context& context) {
  const ir::Builder build = context.build();
  const Shape& shape = *index.shape;
  if (shape.isMachine() && !ir::fits(i, shape.scalar.width, !shape.isUnsigned))
    return build.boolean(false);
  return build.make(Op::Eq, {index.values[0], build.number(shape.scalar, i)});
}

Value isInside(const Shape& array, Value position, const Context& context) {
  const ir::Builder build = context.build();
  return build.both(build.atMost(build.number(ir::Type::integer(), 0), position),
                    build.less(position, array.size));
}

/// Whether it never changes, and holds wherever the context is present.
bool isGiven(Value condition, const Context& context) {
  const ir::Module& module = context.module();
  Value rest = context.present;
  for (; rest != condition && module.op(rest) == Op::And; rest = module.operand(rest, 0))
    if (llvm::is_contained(module.operands(rest), condition))
      return context.program.isRigid(condition);
  return false;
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

llvm::SmallVector<Value, 1> filledWith(const Term& element, const Context& context) {
  llvm::SmallVector<Value, 1> arrays;
  for (const Value value : stored(element, context))
    arrays.push_back(filled(ir::Type::integer(), value, context));
  return arrays;
}

Term lastOf(const Term& array, const Context& context) {
  const ir::Builder build = context.build();
  return memberOf(array.shape->part(0), array.values,
                  build.make(Op::Sub, {array.shape->size, build.number(ir::Type::integer(), 1)}),
                  context);
}

Term outside(const Term& array, const Term& index, const ir::Span& at, const Context& context) {
  const Shape& shape = *array.shape;
  if (!hasRest(shape, context))
    return shape.size ? lastOf(array, context) : array.part(shape.count - 1);
  ++context.node.readsOutside;
  Term result = element(array, index, at, context);
  if (shape.size && context.reporter().followsJKind(Difference::OutOfBounds))
    return choose(isInside(shape, context.build().number(ir::Type::integer(), 0), context),
                  lastOf(array, context), result, at, context);
  if (context.node.over ||
      (context.program.isRigid(array.values.back()) && context.program.isRigid(index.values[0])))
    return result;
  // Traces of version 0.1.0 give such a value by the place of the read.
  const Term named = context.node.streams(
      ir::Variable::Defined, *unconstrained(shape.part(0), context), hidden("out of bounds", at));
  for (const auto [stream, value] : llvm::zip(named.values, result.values))
    context.node.define(stream, value, at);
  return named;
}

} // namespace

bool hasRest(const Shape& array, const Context& context) {
  return !context.reporter().followsJKind(Difference::OutOfBounds) || array.length.value_or(0) == 0;
}

void wishElements(const Shape& array, size_t most, const Context& context) {
  if (array.size && array.length && !context.options().expand && *array.length <= most &&
      *array.length * array.weight <= limits::scalars)
    throw NeedsElements{array.length->get_ui()};
}

void requireElements(const Shape& array, const ir::Span& at, const Context& context) {
  if (array.size && array.length && *array.length > limits::scalars)
    context.reporter().overLimit(at, "the number of elements in this array", limits::scalars);
  if (array.size && array.length)
    throw NeedsElements{array.length->get_ui()};
}

Term elementAt(const Term& array, size_t i, const Context& context) {
  return array.shape->size ? memberOf(array.shape->part(0), array.values,
                                      context.build().number(ir::Type::integer(), i), context)
                           : array.part(i);
}

AnyIndex::AnyIndex(const Shape& array, const Context& outer, ir::Stream stream)
    : Binder(outer.node),
      position(outer.node.variable(ir::Variable::Bound, ir::Type::integer(), std::move(stream))),
      isInside(lowering::isInside(array, position, outer)), context(outer.where(isInside)) {}

Term AnyIndex::of(const Term& array) const {
  return memberOf(array.shape->part(0), array.values, position, context);
}

Value AnyIndex::all(Value holds) const {
  return close(ir::Variable::Forall, context.build().implies(isInside, holds));
}

Value AnyIndex::tabulate(Value element) const {
  const ir::Builder build = context.build();
  return close(ir::Variable::ByIndex,
               build.choose(isInside, element, build.number(context.module().type(element), 0)));
}

Value newRest(const Shape& array, llvm::ArrayRef<Value> scalars, const ir::Span& at,
              const Context& context) {
  if (!hasRest(array, context))
    return context.build().number(ir::Type::integer(), 0);
  if (!context.isFunctional)
    return context.node.variable(ir::Variable::Free, ir::Type::integer(), hidden("rest", at));
  llvm::SmallVector<Value> arguments(scalars);
  arguments.push_back(array.size ? array.size
                                 : context.build().number(ir::Type::integer(), array.count));
  return restFunction("rest", arguments, at, context);
}

Term arrayOf(llvm::ArrayRef<Term> elements, const ir::Span& at, const Context& context) {
  if (elements.empty())
    context.fail(at, "an array literal needs an element");
  Term result{context.program.arrayShape(*elements[0].shape, elements.size(), at)};
  wishElements(*result.shape, limits::scalars, context);
  llvm::SmallVector<Value, 1> scalars;
  for (const Term& element : elements) {
    context.expect(*elements[0].shape, element, at);
    llvm::append_range(scalars, element.values);
  }
  if (result.shape->size) {
    result.values = filledWith(elements[0], context);
    for (size_t i = 1; i < elements.size(); ++i)
      setMember(result.values, context.build().number(ir::Type::integer(), i), elements[i],
                context);
  } else {
    result.values = scalars;
  }
  result.values.push_back(newRest(*result.shape, scalars, at, context));
  return result;
}

Term repeat(const Expr& expr, const Context& context) {
  const Term element = evaluate(expr[0], context);
  Term result{arrayOf(*element.shape, expr[1], context)};
  if (result.shape->size)
    result.values = filledWith(element, context);
  for (size_t i = 0; i < result.shape->count; ++i)
    llvm::append_range(result.values, element.values);
  result.values.push_back(newRest(*result.shape, element.values, expr.at, context));
  return result;
}

Term slice(const Expr& expr, const Context& context) {
  const Term whole = evaluate(expr[0], context);
  std::vector<Term> elements;
  for (const size_t i : slicePositions(expr, *whole.shape, context))
    elements.push_back(elementAt(whole, i, context));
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
    if (!side->shape->length)
      context.fail(expr.at, "'" + expr.text + "' does not join " + toString(*left.shape) + " and " +
                                toString(*right.shape));
    if (*side->shape->length > limits::scalars)
      context.reporter().overLimit(expr.at, "the number of elements that are joined",
                                   limits::scalars);
    for (size_t i = 0; i < *side->shape->length; ++i)
      elements.push_back(elementAt(*side, i, context));
  }
  return arrayOf(elements, expr.at, context);
}

Term readElement(const Term& array, const Expr& index, const Context& context) {
  const Shape& shape = *array.shape;
  const Term at = indexOf(shape, index, context);
  if (shape.size) {
    const Value position = asExact(at, context);
    const Value inside = isInside(shape, position, context);
    Term within = memberOf(shape.part(0), array.values, position, context);
    if (context.build().is(inside, true) || isGiven(inside, context))
      return within;
    return choose(inside, within, outside(array, at, index.at, context), index.at, context);
  }
  const std::optional<mpz_class> known = context.program.knownInteger(at);
  if (known && *known >= 0 && *known < shape.count)
    return array.part(known->get_ui());
  Term result = outside(array, at, index.at, context);
  for (size_t i = known ? 0 : shape.count; i-- > 0;)
    result = choose(selects(i, at, context), array.part(i), result, index.at, context);
  return result;
}

/// After a write that misses the elements, nothing is known of what lies outside.
Term writeElement(Term array, const Expr& index, const Term& element, const Context& context) {
  const ir::Builder build = context.build();
  const Shape& shape = *array.shape;
  const Term at = indexOf(shape, index, context);
  context.expect(shape.part(0), element, index.at);
  context.program.spend(array.values.size(), index.at);
  std::vector<Value> hits;
  if (shape.size) {
    hits.push_back(isInside(shape, asExact(at, context), context));
    setMember(array.values, asExact(at, context), element, context);
  }
  for (size_t i = 0; i < shape.count; ++i) {
    hits.push_back(selects(i, at, context));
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
