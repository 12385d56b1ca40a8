// Clocks become enables: `condact`, `activate`, `restart`, `merge`, and the lazy forms.
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

/// For something that runs only at those ticks where the condition holds.
Context Lowering::sampled(Value condition, const Context& context) {
  Context inner = context;
  inner.clock =
      &clocks_.emplace_back(net_.both(context.clock->tick, condition), context.clock->reset);
  inner.active = net_.both(context.active, condition);
  inner.guarded = inner.excused = false;
  return inner;
}

/// A call, restarted or not. Its arguments run in `context`, and the callee on the clock of
/// `callee`.
Term Lowering::clockedCall(const Expr& expr, const Context& context, const Context& callee) {
  if (expr.kind == Expr::Call)
    return call(expr, context, callee);
  const Value signal = net_.both(callee.clock->tick, condition(expr[0], context.observed()));
  Context restarted = callee;
  restarted.clock =
      &clocks_.emplace_back(callee.clock->tick, net_.make(Op::Or, {callee.clock->reset, signal}));
  return call(expr[1], context, restarted);
}

Term Lowering::activate(const Expr& expr, const Context& context) {
  const Context outer = context.observed();
  const Value tick = condition(expr[0], outer);
  const Term results = clockedCall(expr[1], outer, sampled(tick, outer));
  const Term defaults =
      list(spread(llvm::ArrayRef(expr.operands).drop_front(2), outer), Type::List, expr.at);
  if (expr.operands.size() == 2 && expr.text != "condact" && !results.values.empty())
    fail(expr.at, "outside a 'merge', 'activate' needs 'initial default' values");
  expect(*results.type, defaults, expr.at, "like the call's outputs, the defaults");

  Term held = streams(
      *unconstrained(*results.type), hidden("held", expr.at, context),
      [&](ir::Type scalar, ir::Stream stream) { return net_.declare(scalar, std::move(stream)); });
  for (const auto [stream, result, start] :
       llvm::zip(held.values, results.values, defaults.values)) {
    if (isJKind() && net_.draft.type(stream) == int_->scalar)
      ranges_[stream] = rangeOf(net_.draft.make(Op::Ite, {tick, result, start}));
    const Value before =
        net_.choose(first(*context.clock, context), start, memory(stream, expr.at, context));
    net_.define(stream, net_.choose(tick, result, before), expr.at);
  }
  return held;
}

/// Gives the branch's value, and sets `clock` if the branch says on which clock it is.
Term Lowering::mergeBranch(const Expr& branch, const Context& context, Value& clock) {
  const Context outer = context.observed();
  if (branch.kind == Expr::Activate && branch.operands.size() == 2) {
    clock = condition(branch[0], outer);
    return clockedCall(branch[1], outer, sampled(clock, outer));
  }
  if (branch.kind != Expr::Sample)
    return evaluate(branch, context);
  const Expr& on = branch[1];
  if (on.kind == Expr::Call && on.operands.size() == 1 && !module_.node(on.text)) {
    const Term label = variable({on.text, on.at}, outer);
    const Term selector = evaluate(on[0], outer);
    expect(*label.type, selector, on[0].at, "this clock");
    clock = equal(selector, label, outer);
  } else {
    clock = condition(on, outer);
  }
  return evaluate(branch[0], context);
}

Term Lowering::merge(const Expr& expr, const Context& context) {
  const Term selector = evaluate(expr[0], context.observed());
  const Type& type = *selector.type;
  std::vector<Name> labels = expr.names;
  if (labels.empty())
    labels = {{"true", expr.at}, {"false", expr.at}};
  const std::vector<std::string> cases =
      type.kind == Type::Bool ? std::vector<std::string>{"false", "true"} : type.names;
  const auto labelled = [&](const std::string& name) {
    return llvm::count_if(labels, [&](const Name& label) { return label.text == name; }) == 1;
  };
  if ((type.kind != Type::Bool && type.kind != Type::Enum) || labels.size() != cases.size() ||
      expr.operands.size() != cases.size() + 1 || !llvm::all_of(cases, labelled))
    fail(expr.at, "'merge' needs a bool or enum clock, and one branch for each of its values");
  const auto clockOf = [&](const Name& label) {
    if (type.kind == Type::Bool)
      return label.text == "true" ? selector.values[0] : net_.negate(selector.values[0]);
    const Value number = net_.number(type.scalar, llvm::find(cases, label.text) - cases.begin());
    return equal(selector, {&type, {number}}, context);
  };

  std::vector<Term> branches;
  std::vector<Value> stated(labels.size());
  branches.reserve(labels.size());
  for (size_t i = 0; i < labels.size(); ++i)
    branches.push_back(mergeBranch(expr[i + 1], context, stated[i]));
  // Without labels, the two branches may come in either order.
  if (expr.names.empty() && (stated[0] == clockOf(labels[1]) || stated[1] == clockOf(labels[0])))
    std::swap(labels[0], labels[1]);
  Term result = branches.back();
  for (size_t i = labels.size(); i-- > 0;) {
    if (stated[i] && stated[i] != clockOf(labels[i]))
      fail(expr[i + 1].at, "this branch is not on the clock that the 'merge' gives it");
    if (i + 1 < labels.size())
      result = choose(clockOf(labels[i]), branches[i], result, expr);
  }
  return result;
}

} // namespace lusv::lustre
