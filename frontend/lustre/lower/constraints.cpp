#include "frontend/lustre/lower/constraints.h"

#include "frontend/lustre/lower/arrays.h"
#include "frontend/lustre/lower/clocks.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/memory.h"
#include "frontend/lustre/lower/types.h"
#include "frontend/lustre/lower/unknowns.h"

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
  if (!llvm::all_of(term.values, [&](Value value) { return context.program.isRigid(value); }))
    context.fail(written.at, "'history' is supported only in a quantifier: one over a finite type, "
                             "or a 'forall' that is being proved");
  const ir::Builder build = context.build();
  const Term seen = evaluate(*written.first, inner.observed().stored(inner.isActive()));
  // Not `=`, by which NaN would never have been seen, and either zero with the other.
  std::vector<Value> own, theirs;
  identify(term, own, inner);
  identify(seen, theirs, inner);
  for (const auto [mine, other] : llvm::zip(own, theirs))
    mine = build.make(Op::Eq, {mine, other});
  return build.negate(always(build.negate(build.make(Op::And, own)), written.at, inner));
}

} // namespace

Value conforms(const Shape& shape, const Term& term, const Context& context, bool enumsToo) {
  const ir::Builder build = context.build();
  if (!shape.isConstrained && !enumsToo)
    return build.boolean(true);
  std::vector<Value> conditions;
  conditions.reserve(shape.count);
  const Term typed{&shape, term.values};
  for (size_t i = 0; i < shape.count; ++i) {
    const Value exists = isPresent(shape, i, context);
    conditions.push_back(build.implies(
        exists, conforms(shape.part(i), typed.part(i), context.where(exists), enumsToo)));
  }
  // Nothing is known of the elements that are not held, so what a type states is stated of any.
  if (shape.size && shape.part(0).isConstrained) {
    const Value isHeld = isWhollyHeld(shape, context);
    conforms(shape.part(0), context.node.streams(ir::Variable::Free, shape.part(0), {"other"}),
             context.where(build.negate(isHeld)), enumsToo);
    conditions.push_back(
        build.either(isHeld, context.node.variable(ir::Variable::Free, ir::Type::boolean(),
                                                   {"the rest conforms"})));
  }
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
