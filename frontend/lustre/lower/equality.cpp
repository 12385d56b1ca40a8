#include "frontend/lustre/lower/equality.h"

#include "frontend/lustre/lower/arrays.h"
#include "frontend/lustre/lower/collections.h"
#include "frontend/lustre/lower/datatypes.h"

namespace lusv::lustre::lowering {
namespace {

Value zeroLike(Value value, const Context& context) {
  return context.build().number(context.module().type(value), 0);
}

std::vector<Value> identified(llvm::ArrayRef<Term> terms, const Context& context) {
  std::vector<Value> values;
  for (const Term& term : terms)
    identify(term, values, context);
  return values;
}

void identifyMap(const Term& map, std::vector<Value>& into, const Context& context) {
  const ir::Builder build = context.build();
  const Value keys = into.emplace_back(map.values[0]);
  if (hasFlatValues(*map.shape)) {
    for (const auto [leaf, values] : llvm::drop_begin(llvm::zip(map.shape->leaves, map.values)))
      if (!leaf.second->isRest())
        into.push_back(build.make(Op::Merge, {keys, values, zeroLike(values, context)}));
    return;
  }
  const Binder binder(context.node);
  const Value key =
      context.node.variable(ir::Variable::Bound, context.module().type(keys).index(), {"key"});
  for (const Value value : identified(valueAt(map, key, context), context))
    into.push_back(
        binder.close(ir::Variable::ByIndex, build.choose(build.make(Op::Select, {keys, key}), value,
                                                         zeroLike(value, context))));
}

} // namespace

Value equal(const Term& a, const Term& b, const Context& context) {
  const ir::Builder build = context.build();
  const Shape& shape = *a.shape;
  std::vector<Value> parts;
  if (shape.kind == Shape::Data && !shape.isPlain) {
    for (uint32_t number = 0; number < shape.parts.size(); ++number) {
      std::vector<Value> same{hasConstructor(a, number, context),
                              hasConstructor(b, number, context)};
      for (const auto [own, other] :
           llvm::zip(fieldsOf(a, number, context), fieldsOf(b, number, context)))
        same.push_back(equal(own, other, context));
      parts.push_back(build.make(Op::And, same));
    }
    return build.make(Op::Or, parts);
  }
  if (shape.isScalar())
    return build.make(shape.scalar.isFloat() ? Op::FEq : Op::Eq, {a.values[0], b.values[0]});
  if (shape.size) {
    const AnyIndex any(shape, context);
    const Term own = any.of(a);
    return any.all(equal(own, any.of(b), any.context));
  }
  if (shape.kind == Shape::Map && hasFlatValues(shape)) {
    for (const auto [own, other] : llvm::zip(identified(a, context), identified(b, context)))
      parts.push_back(build.make(Op::Eq, {own, other}));
  } else if (shape.kind == Shape::Map) {
    parts.push_back(build.make(Op::Eq, {a.values[0], b.values[0]}));
    parts.push_back(forAllKeys(
        a,
        [&](Value key, const Context& inner) {
          const Term own = valueAt(a, key, inner);
          return equal(own, valueAt(b, key, inner), inner);
        },
        context));
  }
  context.program.spend(shape.count, {});
  for (size_t i = 0; i < shape.count; ++i)
    parts.push_back(equal(a.part(i), b.part(i), context));
  return build.make(Op::And, parts);
}

void identify(const Term& term, std::vector<Value>& into, const Context& context) {
  const Shape& shape = *term.shape;
  if (shape.kind == Shape::Data && !shape.isPlain) {
    for (uint32_t number = 0; number < shape.parts.size(); ++number) {
      const Value isTaken = into.emplace_back(hasConstructor(term, number, context));
      for (const Value value : identified(fieldsOf(term, number, context), context))
        into.push_back(context.build().choose(isTaken, value, zeroLike(value, context)));
    }
  } else if (shape.isScalar()) {
    into.push_back(term.values[0]);
  } else if (shape.kind == Shape::Map) {
    identifyMap(term, into, context);
  } else if (shape.size) {
    const AnyIndex any(shape, context);
    for (const Value value : identified(any.of(term), any.context))
      into.push_back(any.tabulate(value));
    into.push_back(shape.size);
  }
  for (size_t i = 0; i < shape.count; ++i)
    identify(term.part(i), into, context);
}

} // namespace lusv::lustre::lowering
