// The walk over expressions, with the Boolean operators and conditionals.
#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

Term Lowering::evaluate(const Expr& expr, const Context& context) {
  const Nesting nesting(depth_, reporter_, expr.at);
  if (net_.draft.size() > limits::operations || ++evaluated_ > 2 * limits::operations)
    reporter_.overLimit(expr.at, "with calls inlined and arrays expanded, the number of operations",
                        limits::operations);
  if (llvm::is_contained(
          {Expr::Pre, Expr::Arrow, Expr::Last, Expr::Mode, Expr::Activate, Expr::Any}, expr.kind))
    refuseInChoice("'" + llvm::Twine(expr.kind == Expr::Last ? "last" : expr.text) + "'", expr.at,
                   context);
  return dispatch(expr, context);
}

Term Lowering::dispatch(const Expr& expr, const Context& context) {
  switch (expr.kind) {
  case Expr::Variable: return variable({expr.text, expr.at}, context);
  case Expr::Mode: return truth(mode({expr.text, expr.at}, context));
  case Expr::Last: return last(expr, context);
  case Expr::Boolean: return truth(net_.boolean(expr.text == "true"));
  case Expr::Integer: return literal(expr, false, *int_);
  case Expr::Real: return literal(expr, false, *real_);
  case Expr::Unary:
    return expr.op == Operator::Not ? truth(net_.negate(condition(expr[0], context.negated())))
                                    : unary(expr, context.neutral());
  case Expr::Binary:
  case Expr::Lazy:
    return expr.op <= Operator::And ? logic(expr, context) : binary(expr, context.neutral());
  case Expr::Cast: return cast(expr, *resolve(*expr.types[0], context), context.neutral());
  case Expr::Ascription: return ascription(expr, context);
  case Expr::If:
  case Expr::When: return conditional(expr, context);
  case Expr::Pre: return pre(expr, context);
  case Expr::Arrow: return arrow(expr, context);
  case Expr::Sample: fail(expr.at, "'when' is supported only on a branch of a 'merge'");
  case Expr::Merge: return merge(expr, context.neutral());
  case Expr::Call:
  case Expr::Restart: return clockedCall(expr, context, context);
  case Expr::Activate: return activate(expr, context);
  case Expr::List: return list(spread(expr.operands, context.neutral()), Type::List, expr.at);
  case Expr::Tuple: return list(spread(expr.operands, context.neutral()), Type::Tuple, expr.at);
  case Expr::Array: return array(spread(expr.operands, context.neutral()), expr);
  case Expr::Repeat: return repeat(expr, context.neutral());
  case Expr::Record: return record(expr, context.neutral());
  case Expr::Field:
  case Expr::Index: return select(expr, context.neutral());
  case Expr::Slice: return slice(expr, context.neutral());
  case Expr::Bits: return bits(expr, context.neutral());
  case Expr::Concatenate: return concatenate(expr, context.neutral());
  case Expr::Update: return update(expr, context.neutral());
  case Expr::Any:
  case Expr::Choose: return anyValue(expr, context.observed());
  case Expr::Forall:
  case Expr::Exists: break;
  }
  return truth(quantify(expr, 0, context));
}

Value Lowering::condition(const Expr& expr, const Context& context) {
  const Term term = evaluate(expr, context);
  expect(*bool_, term, expr.at, "this");
  return term.values[0];
}

std::vector<Term> Lowering::spread(llvm::ArrayRef<const Expr*> exprs, const Context& context) {
  std::vector<Term> terms;
  for (const Expr* expr : exprs)
    llvm::append_range(terms, evaluate(*expr, context).spread());
  return terms;
}

Term Lowering::list(llvm::ArrayRef<Term> terms, Type::Kind kind, const ir::Location& at) {
  if (kind == Type::List && terms.size() == 1)
    return terms[0];
  Type type{kind};
  for (const Term& term : terms)
    type.parts.push_back(term.type);
  Term result{keep(std::move(type), at)};
  for (const Term& term : terms)
    llvm::append_range(result.values, term.values);
  return result;
}

/// For a part whose value matters only where the condition holds.
Context Lowering::along(Value condition, const Context& context) {
  Context inner = context;
  if (options_.checkOverflow || options_.checkDivision)
    inner.path = net_.both(context.path, condition);
  return inner;
}

Term Lowering::logic(const Expr& expr, const Context& context) {
  if (expr.op == Operator::Xor) {
    const Value left = condition(expr[0], context.neutral());
    return truth(net_.make(Op::Xor, {left, condition(expr[1], context.neutral())}));
  }
  // A left side that guards something on the right is read in both polarities.
  const bool guards = expr.kind == Expr::Lazy || options_.checkOverflow || options_.checkDivision;
  const Context first = expr.kind == Expr::Lazy        ? context.observed()
                        : guards                       ? context.neutral()
                        : expr.op == Operator::Implies ? context.negated()
                                                       : context;
  const Value left = condition(expr[0], first);
  Context second = context;
  if (guards) {
    const Value needed = expr.op == Operator::Or ? net_.negate(left) : left;
    second = expr.kind == Expr::Lazy ? sampled(needed, context) : along(needed, context);
  }
  const Op op = expr.op == Operator::Implies ? Op::Implies
                : expr.op == Operator::Or    ? Op::Or
                                             : Op::And;
  return truth(net_.make(op, {left, condition(expr[1], second)}));
}

Term Lowering::choose(Value condition, const Term& a, const Term& b, const Expr& at) {
  if (!compatible(*a.type, *b.type))
    fail(at.at, "the branches of '" + at.text + "' must have one type, not " + toString(*a.type) +
                    " and " + toString(*b.type));
  Term result{a.type};
  for (const auto [x, y] : llvm::zip(a.values, b.values))
    result.values.push_back(net_.choose(condition, x, y));
  return result;
}

Term Lowering::conditional(const Expr& expr, const Context& context) {
  const bool isLazy = expr.kind == Expr::When;
  const Value test = condition(expr[0], isLazy ? context.observed() : context.neutral());
  const auto branch = [&](size_t i, Value taken) {
    return evaluate(expr[i], isLazy ? sampled(taken, context) : along(taken, context));
  };
  const Term yes = branch(1, test);
  return choose(test, yes, branch(2, net_.negate(test)), expr);
}

} // namespace lusv::lustre
