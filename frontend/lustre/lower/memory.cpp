#include "frontend/lustre/lower/memory.h"

#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/types.h"

namespace lusv::lustre::lowering {
namespace {

/// JKind moves `pre` inwards, to the streams. That stops at what has memory itself, which is
/// then delayed as a whole.
std::optional<Term> delayStreams(Term term, const ir::Span& at, const Context& context) {
  ir::Module& module = context.module();
  llvm::DenseMap<Value, Value> delayed;
  for (const Value value : localCone(module, term.values)) {
    const ir::Variable* leaf = module.variable(value);
    if (leaf &&
        llvm::is_contained({ir::Variable::First, ir::Variable::Previous, ir::Variable::Start,
                            ir::Variable::Forall, ir::Variable::Exists},
                           leaf->kind))
      return std::nullopt;
    llvm::SmallVector<Value> operands;
    for (const Value operand : module.operands(value))
      operands.push_back(delayed.at(operand));
    delayed[value] = operands.empty() ? memory(value, at, context)
                                      : context.build().make(module.op(value), operands,
                                                             module.parameter(value));
  }
  for (Value& value : term.values)
    value = delayed.at(value);
  return term;
}

} // namespace

Value memory(Value value, const ir::Span& at, const Context& context) {
  return context.program.isRigid(value) ? value : context.node.previous(value, context.clock, at);
}

Term previous(const Term& term, const ir::Span& at, const Context& context) {
  context.program.spend(term.values.size(), at);
  std::optional<Term> shared;
  if (!context.isGuarded && context.module().rules.sharesStart)
    shared = delayStreams(term, at, context);
  if (shared && !context.node.isClocked)
    return std::move(*shared);
  Term result = shared.value_or(term);
  if (!shared)
    for (Value& value : result.values)
      value = memory(value, at, context);
  if (context.isGuarded)
    return result;
  const Term unknown =
      intoEnums(context.node.streams(ir::Variable::Start, *unconstrained(*term.shape, context),
                                     hidden("pre", at), context.clock.reset),
                context);
  Value starts = context.node.first(context.clock);
  // This adds no run. A trace of version 0.1.0 leaves it false, and gives the shared start.
  if (shared)
    starts = context.build().both(
        starts, context.node.variable(ir::Variable::Start, ir::Type::boolean(),
                                      hidden("own start", at), context.clock.reset));
  return choose(starts, unknown, result, at, context);
}

Term pre(const Expr& expr, const Context& context) {
  return previous(evaluate(expr[0], context.observed().used(ir::Use::Delay)), expr.at, context);
}

Term arrow(const Expr& expr, const Context& context) {
  const Value isFirst = context.node.first(context.clock);
  const Term start = evaluate(expr[0], context.along(isFirst));
  Context later = context.along(context.build().negate(isFirst));
  later.isGuarded = true;
  return choose(isFirst, start, evaluate(expr[1], later), expr.at, context);
}

Value always(Value condition, const ir::Span& at, const Context& context) {
  if (context.module().constant(condition))
    return condition;
  const ir::Builder build = context.build();
  const Value held =
      context.node.variable(ir::Variable::Defined, ir::Type::boolean(), hidden("so far", at));
  context.node.define(held,
                      build.choose(context.node.first(context.clock), condition,
                                   build.both(condition, memory(held, at, context))),
                      at);
  return held;
}

} // namespace lusv::lustre::lowering
