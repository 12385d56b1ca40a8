#include "frontend/lustre/lower/calls.h"

#include "frontend/lustre/check/faults.h"
#include "frontend/lustre/lower/clocks.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/numbers.h"
#include "frontend/lustre/lower/recursion.h"
#include "frontend/lustre/lower/statics.h"
#include "frontend/lustre/lower/types.h"
#include "frontend/lustre/lower/unknowns.h"

namespace lusv::lustre::lowering {
namespace {

/// A written type argument may bring a constraint with it.
Effects effectsOf(const Expr& expr, const Context& context) {
  const Expr& call = expr.kind == Expr::Restart ? expr[1] : expr;
  if (context.names().isIndirect(call))
    return context.checked().inner.lookup(&call);
  const Node* node = context.names().callee(call);
  Effects effects = node ? context.checked().signatures.at(node).effects : Effects();
  return effects |= {.checks = !call.types.empty()};
}

/// What a callee with memory computes can be used at any later step. What one states, it uses at
/// once, so of the conditions around the call only those inside the nearest `pre` count.
uint32_t useOf(const Effects& effects, const Context& callee) {
  Context direct = callee.stored(callee.isActive());
  if (effects.hasMemory)
    return direct.use;
  const std::vector<ir::Use>& uses = callee.node.node.uses;
  bool isSameStep = true;
  for (uint32_t use = callee.use; (effects.checks || effects.constrains) && use < uses.size();
       use = uses[use].outer) {
    if (uses[use].kind == ir::Use::Delay)
      return direct.use;
    isSameStep &= uses[use].kind == ir::Use::Guard;
    if (isSameStep)
      direct.use = direct.along(uses[use].condition).use;
  }
  return callee.use;
}

Term instance(const Expr& expr, const Context& context, const Context& callee) {
  if (context.names().builtIn(expr) == BuiltIn::Current)
    return current(expr, context);
  const CalleeRef indirect =
      context.names().isIndirect(expr) ? calleeOf(expr.callee(), context) : nullptr;
  const Node* node = indirect ? indirect->node : context.names().callee(expr);
  if (!node && !indirect)
    return cast(expr, *context.program.integer, context.neutral());
  const llvm::ArrayRef<Variable> inputs =
      node ? llvm::ArrayRef(node->inputs) : llvm::ArrayRef<Variable>();
  Context given = context.observed();
  given.use = useOf(effectsOf(expr, context), callee);
  const auto isConstant = [](const Variable& each) { return each.isConstant; };
  std::vector<Term> arguments;
  std::vector<ir::Span> places;
  for (const Expr* operand : expr.arguments()) {
    const Type& type = *context.checked().ofExprs[operand->id];
    const bool hasConstants =
        llvm::any_of(inputs.drop_front(std::min(arguments.size(), inputs.size()))
                         .take_front(type.kind == Type::List ? type.parts.size() : 1),
                     isConstant);
    given.isFunctional = context.isFunctional || hasConstants;
    given.isConstant = context.isConstant || hasConstants;
    llvm::append_range(
        arguments, (hasConstants ? evaluate(*operand, given) : handOver(*operand, given)).spread());
    places.resize(arguments.size(), operand->at);
  }
  Context running = callee;
  running.use = given.use;
  if (indirect)
    return apply(*indirect, arguments, expr.at, running);
  context.require(arguments.size() == inputs.size(), expr.at, {});
  return addInstance({node, typeArguments(expr, arguments, context), {}, expr.at}, arguments,
                     places, running);
}

} // namespace

Term addInstance(Instantiation wanted, llvm::ArrayRef<Term> arguments,
                 llvm::ArrayRef<ir::Span> places, const Context& context) {
  const auto add = wanted.node->isRecursive ? callRecursive : addPlainInstance;
  return add(std::move(wanted), arguments, places, context);
}

Term addPlainInstance(Instantiation wanted, llvm::ArrayRef<Term> arguments,
                      llvm::ArrayRef<ir::Span> places, const Context& context) {
  const Node* node = wanted.node;
  wanted.isClocked = context.module().rules.sharesStart &&
                     context.checked().signatures.at(node).effects.hasMemory &&
                     (context.node.isClocked || context.isActivated ||
                      context.clock.tick != context.node.base.tick);
  for (const auto [input, argument, at] : llvm::zip(node->inputs, arguments, places)) {
    if (!input.isConstant)
      continue;
    if (!llvm::all_of(argument.values, [&](Value value) { return context.program.isRigid(value); }))
      context.fail(at, needsConstant(input.name.text));
    wanted.constants.push_back(argument);
  }
  const Instantiated& made = context.program.instantiate(wanted);

  NodeBuilder& builder = context.node;
  builder.applied.insert(made.applied.begin(), made.applied.end());
  builder.readsOutside += made.readsOutside ? 1 : 0;
  ir::Instance instance{.id = context.module().newId(),
                        .callee = made.index,
                        .tick = context.clock.tick,
                        .reset = context.clock.reset,
                        .present = context.present,
                        .over = builder.over,
                        .use = context.use,
                        .isInBody = builder.isInBody(),
                        .location = wanted.at};
  for (const auto [input, shape, argument, at] :
       llvm::zip(node->inputs, made.inputs, arguments, places)) {
    context.expect(*shape, argument, at);
    if (input.isConstant)
      continue;
    llvm::append_range(instance.arguments, argument.values);
    instance.places.resize(instance.arguments.size(), at);
  }
  std::vector<Term> results;
  uint32_t position = 0;
  for (const Shape* shape : made.outputs) {
    for (const Value value :
         results
             .emplace_back(builder.streams(ir::Variable::Result, *shape, {node->name.text.str()}))
             .values) {
      context.module().edit(value).instance = builder.node.instances.size();
      context.module().edit(value).position = position++;
    }
  }
  context.program.spend(instance.arguments.size() + position, wanted.at);
  markClock(builder.node.instances.emplace_back(std::move(instance)).id, context);
  return list(results, Shape::List, wanted.at, context);
}

Context driving(const Effects& driven, const Context& context) {
  Context result = context.observed();
  result.use = useOf(driven, context);
  return result;
}

std::vector<const Shape*> typeArguments(const Expr& call, llvm::ArrayRef<Term> arguments,
                                        const Context& context) {
  const Node& node = *context.names().callee(call);
  std::vector<std::pair<const TypeExpr*, const Shape*>> actuals;
  for (const auto [formal, argument] :
       llvm::zip(llvm::concat<const Variable>(node.inputs, node.outputs), arguments))
    actuals.emplace_back(formal.type, argument.shape);
  return typeArguments(node.typeParameters, call.types, actuals, call.at, context);
}

Term call(const Expr& expr, const Context& context, const Context& callee) {
  if (expr.kind != Expr::Restart)
    return instance(expr, context, callee);
  const ir::Builder build = context.build();
  Context heard = context.observed();
  heard.use = driving(effectsOf(expr, context), callee).use;
  const Value signal = build.both(callee.clock.tick, condition(expr[0], heard));
  Context restarted = callee;
  restarted.clock.reset = build.either(callee.clock.reset, signal);
  return instance(expr[1], context, restarted);
}

Term activate(const Expr& expr, const Context& context) {
  const ir::Builder build = context.build();
  const Context outer = context.observed();
  const Value tick = condition(expr[0], driving({.hasMemory = true}, outer));
  const Value isFirst = context.node.first(context.clock);
  const Context holding = outer.used(ir::Use::Hold, tick);
  Context callee = holding.sampled(tick);
  callee.isActivated = true;
  const Term results = call(expr[1], outer, callee);
  const Term defaults = list(
      spread(expr.operands.drop_front(2), holding.along(build.both(isFirst, build.negate(tick)))),
      Shape::List, expr.at, context);
  return hold(tick, results, defaults, expr.at, context);
}

/// A call that is a whole branch, bare or sampled, runs on the branch's clock, whether or not it
/// says so. In a node with classic clocks, each branch has its clock already.
Term merge(const Expr& expr, const Context& context) {
  const bool isClassic = context.checked().clocks.ofExprs.contains(&expr);
  const Term selector = evaluate(expr[0], driving(context.checked().inner.lookup(&expr), context));
  const Shape& shape = *selector.shape;
  context.require(context.checked().cases.contains(&expr), expr.at, &shape);
  const auto& cases = context.checked().cases.at(&expr);
  std::vector<std::pair<Value, Term>> branches;
  for (const auto [number, written] : llvm::zip(cases, expr.operands.drop_front())) {
    const Value isTaken = hasValue(selector, number, context);
    const bool isActivated = written->kind == Expr::Activate && written->operands.size() == 2;
    const Expr& branch = isActivated                                   ? (*written)[1]
                         : written->kind == Expr::Sample && !isClassic ? (*written)[0]
                                                                       : *written;
    const bool isCall =
        isActivated ||
        (!isClassic && (branch.kind == Expr::Apply ||
                        (branch.kind == Expr::Call && context.names().callee(branch))));
    branches.emplace_back(
        isTaken, isCall ? call(branch, context.observed(), context.observed().sampled(isTaken))
                        : evaluate(branch, context.along(isTaken)));
  }
  Term result = branches.back().second;
  for (const auto& [isTaken, term] : llvm::drop_begin(llvm::reverse(branches)))
    result = choose(isTaken, term, result, expr.at, context);
  return result;
}

} // namespace lusv::lustre::lowering
