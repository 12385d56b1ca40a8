// A quantifier over few values expands. One that a single free value can stand for gets one: a
// `forall` that is only checked, or an `exists` that is only assumed. Any other is refused.
#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

/// Whether the expression is a number that does not depend on the unbound variables.
bool Lowering::isKnown(const Expr& expr, llvm::ArrayRef<Name> unbound, const Context& context) {
  if (expr.kind == Expr::Variable) {
    if (llvm::any_of(unbound, [&](const Name& name) { return name.text == expr.text; }))
      return false;
    const Binding* binding = find(expr.text, *context.scope);
    return binding && binding->term.type && knownInteger(binding->term);
  }
  return (expr.kind == Expr::Integer || expr.kind == Expr::Unary || expr.kind == Expr::Binary) &&
         llvm::all_of(expr.operands,
                      [&](const Expr* operand) { return isKnown(*operand, unbound, context); });
}

/// Narrows the range by what the guard's conjuncts say of the variable.
void Lowering::narrow(Range& range, const Expr& guard, llvm::StringRef name,
                      llvm::ArrayRef<Name> unbound, const Context& context) {
  using enum Operator;
  if (guard.op == And)
    for (const Expr* conjunct : guard.operands)
      narrow(range, *conjunct, name, unbound, context);
  if (guard.op != Equal && (guard.op < Less || guard.op > AtLeast))
    return;
  for (const size_t side : {0, 1}) {
    if (guard[side].kind != Expr::Variable || guard[side].text != name ||
        !isKnown(guard[1 - side], unbound, context))
      continue;
    const std::optional<mpz_class> bound =
        knownInteger(evaluate(guard[1 - side], context.neutral()));
    const int strict = guard.op == Less || guard.op == Greater ? 1 : 0;
    const bool isUpper = (guard.op == Less || guard.op == AtMost) == (side == 0);
    if (bound && (isUpper || guard.op == Equal) && (!range.high || *bound - strict < *range.high))
      range.high = *bound - strict;
    if (bound && (!isUpper || guard.op == Equal) && (!range.low || *bound + strict > *range.low))
      range.low = *bound + strict;
  }
}

/// Values that include all those for which the body matters, if there are at most `most`.
std::optional<std::vector<Term>> Lowering::domain(const Type& type, const Expr& expr,
                                                  size_t variable, const Context& context,
                                                  size_t most) {
  if (unknownSizes(type) > 0)
    return std::nullopt;
  std::vector<Range> ranges;
  forEachScalar(type, "", [&](const Type& scalar, const std::string&) {
    Range& range = ranges.emplace_back();
    if (scalar.kind == Type::Bool || scalar.kind == Type::Enum)
      range = {0, scalar.kind == Type::Bool ? 1 : scalar.names.size() - 1};
    if (scalar.isMachine()) {
      const mpz_class half = mpz_class(1) << (scalar.scalar.width - 1);
      range = {scalar.isUnsigned ? mpz_class(0) : -half, half * (scalar.isUnsigned ? 2 : 1) - 1};
    }
    for (const auto& [bound, end] : {std::pair(scalar.low, &range.low), {scalar.high, &range.high}})
      if (bound && knownInteger({&scalar, {bound}}))
        *end = knownInteger({&scalar, {bound}});
    for (const auto& [written, scope] : scalar.refinements)
      if (scalar.kind == Type::Integer && written->kind == TypeExpr::Refinement)
        narrow(range, *written->first, written->name.text, written->name, context.in(*scope));
  });

  const llvm::StringRef name = expr.names[variable].text;
  std::vector<Name> unbound(expr.names.begin() + variable, expr.names.end());
  const auto rebinds = [&](const Name& each) { return each.text == name; };
  for (const Expr* body = &expr[0]; type.kind == Type::Integer; body = body->operands.back()) {
    if (body->kind == expr.kind && llvm::none_of(body->names, rebinds)) {
      llvm::append_range(unbound, body->names);
      continue;
    }
    const bool isGuarded = expr.kind == Expr::Forall && body->op == Operator::Implies;
    if (isGuarded || expr.kind == Expr::Exists)
      narrow(ranges[0], isGuarded ? (*body)[0] : *body, name, unbound, context);
    if (!isGuarded)
      break;
  }

  std::vector<Term> terms{{&type}};
  size_t next = 0;
  bool isSmall = true;
  forEachScalar(type, "", [&](const Type& scalar, const std::string&) {
    const Range& range = ranges[next++];
    isSmall =
        isSmall && range.low && range.high && (*range.high - *range.low + 1) * terms.size() <= most;
    if (!isSmall)
      return;
    for (const Term& shorter : std::exchange(terms, {}))
      for (mpz_class value = *range.low; value <= *range.high; ++value)
        terms.emplace_back(shorter).values.push_back(net_.number(scalar.scalar, value));
  });
  return isSmall ? std::optional(std::move(terms)) : std::nullopt;
}

Value Lowering::quantify(const Expr& expr, size_t variable, const Context& context) {
  if (variable == expr.names.size())
    return condition(expr[0], context);
  const bool isUniversal = expr.kind == Expr::Forall;
  const Name& name = expr.names[variable];
  const Type& type = *resolve(*expr.types[variable], context);
  const auto instance = [&](const Term& value) {
    Scope scope{context.scope, &context.instance()};
    const Value inDomain = conforms(type, value, context.observed(), true);
    bind(scope, name, {Binding::Given, value});
    Context inner = context.in(scope);
    inner.active = net_.both(context.active, inDomain);
    return net_.make(isUniversal ? Op::Implies : Op::And,
                     {inDomain, quantify(expr, variable + 1, inner)});
  };

  // Induction works better on the expansion, so a small one is preferred to a free value.
  constexpr size_t worthExpanding = 64;
  const bool canBeFree = context.polarity == (isUniversal ? Polarity::Checked : Polarity::Assumed);
  const std::optional<std::vector<Term>> values =
      domain(type, expr, variable, context, canBeFree ? worthExpanding : limits::instances);
  if (values && !values->empty()) {
    std::vector<Value> instances;
    for (const Term& value : *values)
      instances.push_back(instance(value));
    return net_.make(isUniversal ? Op::And : Op::Or, instances);
  }
  if (!values && !canBeFree)
    fail(expr.at, "'" + expr.text + "' over an unbounded type is not supported here: give '" +
                      name.text + "' constant bounds with at most " +
                      llvm::Twine(limits::instances) + " values, or move it where it is only " +
                      (isUniversal ? "checked" : "assumed"));

  // A property needs its witness at one step only, so it can be chosen once, and has a past.
  const bool isFrozen = context.decidesAtOneStep || values;
  const Term witness =
      streams(type, hidden(name.text, name.at, context), [&](ir::Type scalar, ir::Stream stream) {
        return isFrozen ? net_.frozen(scalar, std::move(stream))
                        : net_.draft.addInput(scalar, std::move(stream));
      });
  witnesses_.insert_range(witness.values);
  const size_t assertionsBefore = calleeAssertions_.size();
  const uint32_t bodyStart = net_.draft.size();
  const Value holds = instance(witness);
  const auto refuseIfRead = [&](llvm::ArrayRef<Value> readers, const char* where) {
    if (net_.reads(readers, witness.values))
      fail(expr.at, "a quantified variable " + llvm::Twine(where) +
                        " is not supported here; give '" + name.text +
                        "' constant bounds with at most " + llvm::Twine(worthExpanding) +
                        " values");
  };
  // Each value has a past of its own, and a witness that is chosen anew would mix them.
  std::vector<Value> latches;
  for (uint32_t id = bodyStart; !isFrozen && id < net_.draft.size(); ++id)
    if (net_.draft.op({id}) == Op::Latch)
      latches.push_back({id});
  refuseIfRead(latches, "under 'pre', in a call with memory or in a clock");
  // It would be assumed of one value and not of all, which lets in other runs.
  refuseIfRead(llvm::ArrayRef(calleeAssertions_).drop_front(assertionsBefore),
               "on which a callee's assertion depends");
  return holds;
}

} // namespace lusv::lustre
