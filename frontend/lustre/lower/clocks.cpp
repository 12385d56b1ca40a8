#include "frontend/lustre/lower/clocks.h"

#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/memory.h"
#include "frontend/lustre/lower/types.h"

namespace lusv::lustre::lowering {
namespace {

Value holds(ClockId clock, const Context& context) {
  if (clock == baseClock)
    return context.build().boolean(true);
  const auto& [variable, value, parent] = context.checked().clocks.all[clock];
  const Value outer = holds(parent, context);
  return context.build().both(outer, hasValue(lookUp(variable, context), value, context));
}

} // namespace

Value hasValue(const Term& selector, unsigned number, const Context& context) {
  const ir::Builder build = context.build();
  const Value value = selector.values[0];
  if (selector.shape->kind == Shape::Enum)
    return build.make(Op::Eq, {value, build.number(selector.shape->scalar, number)});
  return number == 1 ? value : build.negate(value);
}

std::optional<ClockId> otherClock(const Expr& expr, const Context& context) {
  const ClockId own = context.checked().clocks.ofExprs.lookup_or(&expr, context.sampling);
  return own == context.sampling ? std::nullopt : std::optional(own);
}

Context onClock(ClockId clock, const Context& context) {
  if (clock == context.sampling)
    return context;
  const Value isSampled = holds(clock, context);
  Context result = context.along(isSampled);
  result.clock.tick = context.build().both(context.unsampled, isSampled);
  result.sampling = clock;
  result.isSampled = clock == baseClock ? Value() : isSampled;
  result.isGuarded = false;
  return result;
}

Context onClockOf(const Expr& condition, const Context& context) {
  return onClock(context.checked().clocks.ofValues.lookup(&condition), context);
}

Context onClockOf(const Variable& variable, const Context& context) {
  if (!variable.clock)
    return context;
  return onClock(context.checked().clocks.ofVariables.at(context.names().of(variable.name)),
                 context);
}

Value whereSampled(Value condition, const Context& context) {
  return context.isSampled ? context.build().implies(context.isSampled, condition) : condition;
}

void markClock(ir::Id subject, const Context& context) {
  if (context.isSampled)
    context.node.add({.kind = ir::Item::Clock, .condition = context.isSampled, .subject = subject});
}

void markClocks(llvm::ArrayRef<Variable> variables, const Context& context) {
  for (const Variable& each : variables) {
    if (!each.clock)
      continue;
    const Context own = onClockOf(each, context);
    for (const Value value : lookUp(context.names().of(each.name), context).values)
      markClock(context.module().variable(value)->stream.id, own);
  }
}

Term hold(Value tick, const Term& results, const Term& start, const ir::Span& at,
          const Context& context) {
  const ir::Builder build = context.build();
  const Value isFirst = context.node.first(context.clock);
  context.expect(*results.shape, start, at);
  Term held = context.node.streams(ir::Variable::Defined, *results.shape, hidden("held", at));
  for (const auto [stream, result, initial] : llvm::zip(held.values, results.values, start.values))
    context.node.define(
        stream,
        computed(
            build.choose(tick, result, build.choose(isFirst, initial, memory(stream, at, context))),
            context),
        at);
  return held;
}

Term current(const Expr& expr, const Context& context) {
  const Value tick = holds(context.checked().clocks.ofValues.at(&expr[0]), context);
  Term samples = list(spread(expr.operands, context.observed().used(ir::Use::Hold, tick)),
                      Shape::List, expr.at, context);
  samples.shape = unconstrained(*samples.shape, context);
  const Term unknown = context.node.streams(ir::Variable::Start, *samples.shape,
                                            hidden("current", expr.at), context.clock.reset);
  return hold(tick, samples, intoEnums(unknown, context), expr.at, context);
}

} // namespace lusv::lustre::lowering
