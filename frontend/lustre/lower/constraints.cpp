#include "frontend/lustre/lower/constraints.h"

#include "frontend/lustre/lower/arrays.h"
#include "frontend/lustre/lower/clocks.h"
#include "frontend/lustre/lower/collections.h"
#include "frontend/lustre/lower/datatypes.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/memory.h"
#include "frontend/lustre/lower/packing.h"
#include "frontend/lustre/lower/types.h"

namespace lusv::lustre::lowering {
namespace {

Value meets(const Shape::Refinement& refinement, const Term& term, const Context& context) {
  const TypeExpr& written = *refinement.written;
  Scope scope{refinement.scope, refinement.scope->identity + " at " + std::to_string(written.id)};
  for (const Value value : term.values)
    scope.identity += " " + std::to_string(value.id);
  Context inner = context.in(scope);
  inner.isGuarded = inner.marksDecisions = false;
  inner.decision = nullptr;
  if (written.kind == TypeExpr::Refinement) {
    scope.values[context.names().of(written)] = term;
    return condition(*written.first, inner);
  }
  return hasBeen(term, evaluate(*written.first, inner.observed().stored(inner.isActive())),
                 written.at, inner);
}

/// The members of a set, a map, a whole array or a datatype, which hold no enum out of range.
Value membersConform(const Term& term, const Context& context) {
  const ir::Builder build = context.build();
  const Shape& shape = *term.shape;
  if (shape.size) {
    const AnyIndex any(shape, context);
    return any.all(conforms(shape.part(0), any.of(term), any.context));
  }
  if (shape.kind == Shape::Set || shape.kind == Shape::Map)
    return forAllKeys(
        term,
        [&](Value key, const Context& inner) {
          const Value fits = conforms(*shape.parts[0], unpack(*shape.parts[0], key, inner), inner);
          return shape.kind == Shape::Set
                     ? fits
                     : build.both(fits,
                                  conforms(*shape.parts[1], valueAt(term, key, inner), inner));
        },
        context);
  std::vector<Value> conditions;
  for (uint32_t number = 0; shape.kind == Shape::Data && number < shape.parts.size(); ++number) {
    const Value isTaken = hasConstructor(term, number, context);
    for (const Term& field : fieldsOf(term, number, context))
      conditions.push_back(
          build.implies(isTaken, conforms(*field.shape, field, context.where(isTaken))));
  }
  return build.make(Op::And, conditions);
}

} // namespace

Value conforms(const Shape& shape, const Term& term, const Context& context, bool enumsToo) {
  const ir::Builder build = context.build();
  if (!shape.isConstrained && !enumsToo)
    return build.boolean(true);
  std::vector<Value> conditions;
  conditions.reserve(shape.count);
  const Term typed{&shape, term.values};
  for (size_t i = 0; i < shape.count; ++i)
    conditions.push_back(conforms(shape.part(i), typed.part(i), context, enumsToo));
  if (llvm::any_of(shape.parts, std::mem_fn(&Shape::isConstrained)))
    conditions.push_back(membersConform(typed, context));
  const bool isEnum = shape.kind == Shape::Enum && enumsToo;
  if (const Value low = isEnum ? build.number(shape.scalar, 0) : shape.low)
    conditions.push_back(build.atMost(low, term.values[0]));
  if (const Value high = isEnum ? build.number(shape.scalar, shape.names.size() - 1) : shape.high)
    conditions.push_back(build.atMost(term.values[0], high));
  for (const Shape::Refinement& refinement : shape.refinements)
    conditions.push_back(meets(refinement, typed, context));
  return build.make(Op::And, conditions);
}

std::optional<ir::Item> typeItem(ir::Item::Kind kind, const Variable& variable, const Term& term,
                                 const Context& context) {
  const Context own = onClockOf(variable, context);
  const Value holds = whereSampled(conforms(*term.shape, term, own), own);
  if (context.build().is(holds, true))
    return std::nullopt;
  return ir::Item{.kind = kind,
                  .name = (variable.name.text + ": " + variable.type->written).str(),
                  .condition = holds,
                  .location = variable.name.at,
                  .isStatic = context.checked().inRange.contains(&variable)};
}

void checkType(const Variable& variable, const Term& term, const Context& context) {
  const std::optional<ir::Item> item =
      typeItem(ir::Item::Property, variable, term, context.with(Polarity::Checked));
  if (item && !item->isStatic)
    context.state(*item);
}

Term intoEnums(Term term, const Context& context) {
  Value* next = term.values.begin();
  forEachScalar(*term.shape, "", [&](const Shape& scalar, const std::string&) {
    Value& value = *next++;
    if (scalar.kind == Shape::Enum)
      value = context.build().choose(
          conforms(*unconstrained(scalar, context), {&scalar, {value}}, context, true), value,
          context.build().number(scalar.scalar, 0));
  });
  return term;
}

} // namespace lusv::lustre::lowering
