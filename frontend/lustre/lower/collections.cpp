#include "frontend/lustre/lower/collections.h"

#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/packing.h"
#include "frontend/lustre/lower/types.h"
#include "frontend/lustre/lower/unknowns.h"

namespace lusv::lustre::lowering {
namespace {

Value keyOf(const Shape& collection, const Term& key, const ir::Span& at, const Context& context) {
  context.require(collection.kind == Shape::Set || collection.kind == Shape::Map, at, &collection);
  context.expect(*collection.parts[0], key, at);
  return pack(key, context);
}

/// It has no key. Its values are free, or in a function depend on what that is given.
Term emptyOf(const Shape& shape, const ir::Span& at, const Context& context) {
  const Value none = filled(packedType(*shape.parts[0]), context.build().boolean(false), context);
  Term term{&shape, {none}};
  const ir::Stream named = hidden("absent", at);
  for (const auto& [selectors, leaf] : llvm::drop_begin(shape.leaves, shape.leaves.empty() ? 0 : 1))
    term.values.push_back(
        context.isFunctional
            ? unknownFunction(named.name + selectors, variantAt(at, context), *leaf,
                              context.isConstant ? std::vector<Value>() : given(context), context)
                  .values[0]
            : context.node
                  .streams(ir::Variable::Free, *leaf,
                           {named.name + selectors, named.role, nullptr, nullptr, at})
                  .values[0]);
  return term;
}

} // namespace

const Shape* collectionOf(llvm::ArrayRef<const Shape*> parts, const ir::Span& at,
                          const Context& context) {
  requireSmallArrays(*parts[0]);
  if (!parts[0]->isPlain)
    context.fail(
        at,
        "a key with a map, a float, or an array of large or unknown size in it is not supported");
  return context.program.keep({.kind = parts.size() == 1 ? Shape::Set : Shape::Map, .parts = parts},
                              at);
}

Term collection(const Expr& expr, const Context& context) {
  const ir::Builder build = context.build();
  if (expr.kind == Expr::Empty)
    return emptyOf(*unconstrained(*collectionOf(typeArguments({}, expr.types, {}, expr.at, context),
                                                expr.at, context),
                                  context),
                   expr.at, context);
  const std::vector<Term> terms =
      spread(expr.operands.drop_front(expr.kind == Expr::Update ? 1 : 0), context);
  context.require(expr.kind == Expr::Tuple ? !terms.empty() : terms.size() == 2, expr.at, {});
  if (expr.kind == Expr::Member) {
    const Value key = keyOf(*terms[1].shape, terms[0], expr.at, context);
    return {context.program.boolean, {build.make(Op::Select, {terms[1].values[0], key})}};
  }
  std::vector<const Shape*> parts{terms[0].shape};
  if (expr.kind == Expr::Update)
    parts.push_back(terms[1].shape);
  Term result =
      emptyOf(*unconstrained(*collectionOf(parts, expr.at, context), context), expr.at, context);
  if (expr.kind == Expr::Update)
    return writeKey(std::move(result), terms[0], terms[1], expr.at, context);
  for (const Term& member : terms)
    result.values[0] =
        build.make(Op::Store, {result.values[0], keyOf(*result.shape, member, expr.at, context),
                               build.boolean(true)});
  return result;
}

Term valueAt(const Term& map, Value key, const Context& context) {
  return memberOf(*map.shape->parts[1], llvm::ArrayRef(map.values).drop_front(), key, context);
}

Term readKey(const Term& map, const Expr& key, const Context& context) {
  ++context.node.readsOutside;
  return valueAt(map, keyOf(*map.shape, evaluate(key, context), key.at, context), context);
}

Term writeKey(Term map, const Term& key, const Term& value, const ir::Span& at,
              const Context& context) {
  const Value index = keyOf(*map.shape, key, at, context);
  context.expect(*map.shape->parts[1], value, at);
  map.values[0] =
      context.build().make(Op::Store, {map.values[0], index, context.build().boolean(true)});
  setMember(llvm::MutableArrayRef(map.values).drop_front(), index, value, context);
  return map;
}

Term setOperation(const Expr& expr, Term left, const Term& right, const Context& context) {
  const ir::Builder build = context.build();
  context.require(right.shape->kind == Shape::Set &&
                      agree(*left.shape->parts[0], *right.shape->parts[0]) &&
                      (expr.op == Operator::Subtract ||
                       (left.shape->kind == Shape::Set && expr.op <= Operator::Multiply)),
                  expr.at, {left.shape, right.shape});
  const Value own = left.values[0];
  const Value other = right.values[0];
  if (expr.op == Operator::Add)
    return {left.shape, {build.make(Op::Merge, {other, other, own})}};
  if (expr.op == Operator::Multiply)
    return {left.shape, {build.make(Op::Merge, {other, own, other})}};
  for (const auto [value, absent] :
       llvm::zip(left.values, emptyOf(*left.shape, expr.at, context).values))
    value = build.make(Op::Merge, {other, absent, value});
  return left;
}

Value forAllKeys(const Term& term, llvm::function_ref<Value(Value, const Context&)> visit,
                 const Context& context) {
  const ir::Builder build = context.build();
  const Binder binder(context.node);
  const Value key = context.node.variable(ir::Variable::Bound,
                                          context.module().type(term.values[0]).index(), {"key"});
  const Value isMember = build.make(Op::Select, {term.values[0], key});
  return binder.close(ir::Variable::Forall,
                      build.implies(isMember, visit(key, context.where(isMember))));
}

bool hasFlatValues(const Shape& map) { return map.parts[1]->isPlain; }

} // namespace lusv::lustre::lowering
