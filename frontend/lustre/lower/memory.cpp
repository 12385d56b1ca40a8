// `pre` and `->`. Each clock has one latch for "first tick" and one for each value that it delays.
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {
namespace {

/// Whether the expression's value follows from its variables' values at the same step.
bool isPointwise(const Expr& expr) {
  switch (expr.kind) {
  case Expr::Last:
  case Expr::Mode:
  case Expr::Lazy:
  case Expr::Ascription:
  case Expr::When:
  case Expr::Pre:
  case Expr::Arrow:
  case Expr::Merge:
  case Expr::Call:
  case Expr::Restart:
  case Expr::Activate:
  case Expr::Any:
  case Expr::Choose:
  case Expr::Forall:
  case Expr::Exists: return false;
  default: return llvm::all_of(expr.operands, [](const Expr* part) { return isPointwise(*part); });
  }
}

} // namespace

Value Lowering::first(Clock& clock, const Context& context) {
  if (!clock.first) {
    const Value latch = net_.draft.addLatch(ir::Type::boolean(),
                                            hidden("first", {}, &clock == &base_ ? top_ : context),
                                            net_.boolean(true));
    clock.first = net_.make(Op::Or, {clock.reset, latch});
    net_.draft.setNext(latch, net_.both(clock.first, net_.negate(clock.tick)));
  }
  return clock.first;
}

/// The value at the last tick. Before there is one, it is zero for Kind 2, where something always
/// hides it, and the unknown value at step -1 for JKind.
Value Lowering::memory(Value value, const ir::Location& at, const Context& context) {
  if (net_.isRigid(value))
    return value;
  Clock& clock = *context.clock;
  if (const Value known = clock.memory.lookup(value))
    return known;
  const ir::Type type = net_.draft.type(value);
  ir::Stream stream = hidden("pre", at, context);
  if (net_.draft.op(value) == Op::Input) {
    stream = net_.draft.stream(value);
    stream.name.insert(stream.call ? pathOf(stream.call).size() + 1 : 0, "pre ");
    stream.role = ir::Role::Hidden;
  }
  const bool hasRange = isJKind() && type == int_->scalar;
  const Range range = hasRange ? rangeOf(value) : Range();
  if (!stream.type && (range.low || range.high))
    stream.type =
        std::make_shared<ir::SourceType>(ir::SourceType{.low = range.low, .high = range.high});
  const Value latch =
      net_.draft.addLatch(type, std::move(stream), isJKind() ? Value() : net_.number(type, 0));
  net_.draft.setNext(latch, net_.choose(clock.tick, value, latch));
  clock.memory[value] = latch;
  if (!hasRange)
    return latch;

  ranges_[latch] = range;
  const auto atFirst = [&](Value low, Value high) {
    net_.assume(net_.implies(first(clock, context), compare(Operator::AtMost, *int_, low, high)),
                at);
  };
  if (range.low)
    atFirst(net_.number(type, *range.low), latch);
  if (range.high)
    atFirst(latch, net_.number(type, *range.high));
  return latch;
}

/// `pre` of a term, with a fresh unknown at the first tick unless that is hidden anyway.
Term Lowering::previous(const Term& term, const ir::Location& at, const Context& context) {
  Term result = term;
  for (Value& value : result.values)
    value = memory(value, at, context);
  const bool restarts = context.clock->reset != net_.boolean(false);
  if (context.guarded || (isJKind() && !restarts))
    return result;
  const Term unknown =
      intoEnums(streams(*unconstrained(*term.type), hidden("pre", at, context),
                        [&](ir::Type scalar, ir::Stream stream) {
                          return restarts ? net_.draft.addInput(scalar, std::move(stream))
                                          : net_.frozen(scalar, std::move(stream));
                        }));
  for (const auto [value, start] : llvm::zip(result.values, unknown.values))
    value = net_.choose(first(*context.clock, context), start, value);
  return result;
}

Term Lowering::pre(const Expr& expr, const Context& context) {
  Context inner = context.observed();
  inner.path = base_.tick;
  inner.excused = false;
  const Term term = evaluate(expr[0], inner);
  if (context.guarded)
    return previous(term, expr.at, context);
  if (!context.excused) {
    reporter_.diagnostics.warning(
        expr.at,
        "unguarded 'pre': it has no value at the first step. Guard it, as in '0 -> pre x'");
    reporter_.dialectsDiffer(expr.at, "each unguarded 'pre' starts from an unknown of its own",
                             "each variable has one unknown value before the first step");
  }
  if (!isJKind() || !isPointwise(expr[0]) || context.clock->reset != net_.boolean(false))
    return previous(term, expr.at, context);
  inner.delayed = true;
  return evaluate(expr[0], inner);
}

Term Lowering::arrow(const Expr& expr, const Context& context) {
  const Value isFirst = first(*context.clock, context);
  const Term start = evaluate(expr[0], along(isFirst, context));
  Context later = along(net_.negate(isFirst), context);
  later.guarded = true;
  return choose(isFirst, start, evaluate(expr[1], later), expr);
}

/// Whether the condition has held at every tick so far, this one included.
Value Lowering::always(Value condition, const ir::Location& at, const Context& context) {
  if (net_.draft.constant(condition))
    return condition;
  const Value held = net_.declare(ir::Type::boolean(), hidden("so far", at, context));
  net_.define(held,
              net_.choose(first(*context.clock, context), condition,
                          net_.both(condition, memory(held, at, context))),
              at);
  return held;
}

} // namespace lusv::lustre
