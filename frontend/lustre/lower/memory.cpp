#include "frontend/lustre/lower/memory.h"

#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/equality.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/packing.h"
#include "frontend/lustre/lower/types.h"

#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre::lowering {
namespace {

/// JKind moves `pre` inwards, to the streams. That stops at what has memory itself, which is
/// then delayed as a whole.
std::optional<Term> delayStreams(Term term, const ir::Span& at, const Context& context) {
  ir::Module& module = context.module();
  llvm::DenseMap<Value, Value> delayed;
  for (const Value value : localCone(module, term.values)) {
    const ir::Variable* leaf = module.variable(value);
    if (leaf && (leaf->kind == ir::Variable::Forall || leaf->kind == ir::Variable::ByIndex))
      context.program.wishAllElements();
    if (leaf &&
        llvm::is_contained({ir::Variable::First, ir::Variable::Previous, ir::Variable::Start,
                            ir::Variable::Forall, ir::Variable::Exists, ir::Variable::ByIndex},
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

/// What reads a bound variable would need a memory for each of its values, so `pre` moves inwards.
Value delay(Value value, llvm::DenseMap<Value, Value>& delayed, const ir::Span& at,
            const Context& context) {
  const ir::Module& module = context.module();
  if (context.program.isRigid(value))
    return value;
  if (module.variable(value) || !context.node.overOf(value))
    return context.node.previous(value, context.clock, at);
  if (!delayed.contains(value)) {
    llvm::SmallVector<Value> operands;
    for (const Value operand : module.operands(value))
      operands.push_back(delay(operand, delayed, at, context));
    delayed[value] = context.build().make(module.op(value), operands, module.parameter(value));
  }
  return delayed.at(value);
}

} // namespace

Value memory(Value value, const ir::Span& at, const Context& context) {
  llvm::DenseMap<Value, Value> delayed;
  return delay(value, delayed, at, context);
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
  Context before = context.observed().used(ir::Use::Delay);
  before.isLate = context.build().boolean(true);
  return previous(evaluate(expr[0], before), expr.at, context);
}

Term arrow(const Expr& expr, const Context& context) {
  const Value isFirst = context.node.first(context.clock);
  const Term start = evaluate(expr[0], context.along(isFirst));
  Context later = context.along(context.build().negate(isFirst));
  later.isGuarded = true;
  if (context.options().wantsCoverage)
    later.isLate = context.build().both(context.isLate, context.build().negate(isFirst));
  return choose(isFirst, start, evaluate(expr[1], later), expr.at, context);
}

/// It goes by identity and not by `=`, by which NaN would never have been seen, and either zero
/// with the other.
Value hasBeen(const Term& term, const Term& seen, const ir::Span& at, const Context& context) {
  const ir::Builder build = context.build();
  NodeBuilder& node = context.node;
  std::vector<Value> own, theirs;
  identify(term, own, context);
  identify(seen, theirs, context);
  if (!node.overOf(own) &&
      llvm::all_of(own, [&](Value value) { return context.program.isRigid(value); })) {
    for (const auto [mine, other] : llvm::zip(own, theirs))
      mine = build.make(Op::Eq, {mine, other});
    return build.negate(always(build.negate(build.make(Op::And, own)), at, context));
  }
  const Value now = tupleOf(theirs, context);
  const Value none = filled(context.module().type(now), build.boolean(false), context);
  const llvm::SaveAndRestore least(node.over,
                                   node.overOf({now, context.clock.tick, context.clock.reset}));
  const Value all =
      node.variable(ir::Variable::Defined, context.module().type(none), hidden("history", at));
  const Value before = build.choose(node.first(context.clock), none, memory(all, at, context));
  node.define(all, build.make(Op::Store, {before, now, build.boolean(true)}), at);
  return build.make(Op::Select, {all, tupleOf(own, context)});
}

} // namespace lusv::lustre::lowering
