#include "frontend/lustre/lower/quantifiers.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/types.h"

namespace lusv::lustre::lowering {
namespace {

/// A bound on a variable, which need not be a known number.
struct Limit {
  Value at;
  bool isUpper, isStrict;
};

struct Range {
  std::optional<mpz_class> low, high;
  std::vector<Limit> limits{};

  void add(const Limit& limit, const Shape& shape, const Context& context) {
    limits.push_back(limit);
    std::optional<mpz_class> known = context.program.knownInteger({&shape, {limit.at}});
    if (known && limit.isStrict)
      *known += limit.isUpper ? -1 : 1;
    std::optional<mpz_class>& end = limit.isUpper ? high : low;
    if (known && (!end || (limit.isUpper ? *known < *end : *known > *end)))
      end = known;
  }
  bool hasEnd(bool isUpper) const {
    return (isUpper ? high : low) || std::ranges::count(limits, isUpper, &Limit::isUpper) != 0;
  }
};

/// The value, if it is an integer that never changes, has no fault and reads no variable that is
/// still to be bound. An outer bound variable counts, whether or not it is written out.
std::optional<Term> rigidNumber(const Expr& expr, const Context& context) {
  const auto isNumber = [&](const Term& term) {
    return term.shape->kind == Shape::Integer && context.program.isRigid(term.values[0]);
  };
  const auto isRigid = [&](const auto& self, const Expr& part) -> bool {
    if (part.kind != Expr::Variable)
      return (part.kind == Expr::Integer || part.kind == Expr::Unary ||
              part.kind == Expr::Binary) &&
             llvm::all_of(part.operands, [&](const Expr* operand) { return self(self, *operand); });
    const DeclId id = context.names().of(part);
    for (const Scope* scope = context.scope; scope; scope = scope->parent)
      if (scope->values.contains(id))
        return isNumber(lookUp(id, context));
    return false;
  };
  if (!isRigid(isRigid, expr))
    return std::nullopt;
  // A fault here counts only where the guard itself is evaluated.
  const size_t itemsBefore = context.node.node.items.size();
  Term term = evaluate(expr, context.neutral().along(context.build().boolean(false)));
  if (context.node.node.items.size() != itemsBefore || !isNumber(term))
    return std::nullopt;
  return term;
}

bool checksFaults(const Context& context) {
  return context.options().checkOverflow || context.options().checkDivision;
}

/// A variable, or a number with no fault.
bool isPlain(const Expr& expr, const Context& context) {
  return expr.kind == Expr::Variable || rigidNumber(expr, context);
}

/// Narrows the range by what the guard's conjuncts say of the variable. Returns false once it has
/// passed one that could have a fault on the values that later ones rule out.
bool narrow(Range& range, const Expr& guard, DeclId variable, const Context& context) {
  using enum Operator;
  if (guard.op == And)
    return narrow(range, guard[0], variable, context) && narrow(range, guard[1], variable, context);
  if (guard.op < Equal || guard.op > AtLeast)
    return !checksFaults(context) || guard.kind == Expr::Variable;
  for (const size_t side : {0, 1}) {
    if (guard.op == Unequal || guard[side].kind != Expr::Variable ||
        context.names().of(guard[side]) != variable)
      continue;
    const std::optional<Term> bound = rigidNumber(guard[1 - side], context);
    const bool isStrict = guard.op == Less || guard.op == Greater;
    const bool isUpper = (guard.op == Less || guard.op == AtMost) == (side == 0);
    for (const bool end : {false, true})
      if (bound && (end == isUpper || guard.op == Equal))
        range.add({bound->values[0], end, isStrict}, *bound->shape, context);
  }
  return !checksFaults(context) || (isPlain(guard[0], context) && isPlain(guard[1], context));
}

Range rangeOf(const Shape& scalar, const Context& context) {
  Range range;
  if (scalar.kind == Shape::Rest)
    range = {0, 0};
  if (scalar.kind == Shape::Bool || scalar.kind == Shape::Enum)
    range = {0, scalar.kind == Shape::Bool ? 1 : scalar.names.size() - 1};
  if (scalar.isMachine()) {
    const mpz_class half = mpz_class(1) << (scalar.scalar.width - 1);
    range = {scalar.isUnsigned ? mpz_class(0) : -half, half * (scalar.isUnsigned ? 2 : 1) - 1};
  }
  for (const auto& [bound, isUpper] : {std::pair(scalar.low, false), {scalar.high, true}})
    if (bound && context.program.isRigid(bound))
      range.add({bound, isUpper, false}, scalar, context);
  for (const auto& [written, scope] : scalar.refinements)
    if (scalar.kind == Shape::Integer && written->kind == TypeExpr::Refinement)
      narrow(range, *written->first, context.names().of(*written), context.in(*scope));
  return range;
}

/// Of an integer: the type's range, and what the guards in the body say.
Range guardedRange(const Shape& shape, const Expr& expr, DeclId variable, const Context& context) {
  Range range = rangeOf(shape, context);
  for (const Expr* body = &expr[0];; body = body->operands.back()) {
    if (body->kind == expr.kind)
      continue;
    const bool isGuarded = expr.kind == Expr::Forall && body->op == Operator::Implies;
    if (!isGuarded && expr.kind == Expr::Exists)
      narrow(range, *body, variable, context);
    if (!isGuarded || !narrow(range, (*body)[0], variable, context))
      break;
  }
  return range;
}

/// Values that include all those for which the body matters, if there are at most `most`. What lies
/// outside an array has no end of values, so it is left to a bound variable.
std::optional<std::vector<Term>> domain(const Shape& shape, const Range& guarded, size_t most,
                                        const ir::Span& at, const Context& context) {
  std::vector<std::pair<const Shape*, Range>> ranges;
  mpz_class count = 1;
  forEachScalar(shape, "", [&](const Shape& scalar, const std::string&) {
    if (count > most)
      return;
    const auto [low, high, limits] =
        ranges
            .emplace_back(&scalar,
                          shape.kind == Shape::Integer ? guarded : rangeOf(scalar, context))
            .second;
    count = low && high ? mpz_class(count * std::max<mpz_class>(*high - *low + 1, 0))
                        : mpz_class(most) + 1;
  });
  if (count > most)
    return std::nullopt;
  std::vector<Term> terms(count == 0 ? 0 : 1, Term{&shape});
  for (const auto& [scalar, range] : ranges) {
    const Value rest =
        scalar->kind == Shape::Rest
            ? context.node.variable(ir::Variable::Bound, scalar->scalar, hidden("rest", at))
            : Value();
    for (const Term& shorter : std::exchange(terms, {}))
      for (mpz_class value = range.low.value_or(0); value <= range.high; ++value)
        terms.emplace_back(shorter).values.push_back(
            rest ? rest : context.build().number(scalar->scalar, value));
  }
  return terms;
}

/// Induction works better on an expansion, so a small one is always made. A large one is made only
/// if the solver cannot take one free value for the variable.
size_t mostInstances(const Expr& expr, const Context& context) {
  constexpr size_t few = 64, budget = 100'000;
  const Polarity fitting = expr.kind == Expr::Forall ? Polarity::Checked : Polarity::Assumed;
  const Effects effects = context.checked().inner.lookup(&expr);
  if (context.polarity != fitting && context.polarity != Polarity::Either)
    return limits::instances;
  const bool checks = effects.checks || checksFaults(context);
  if (context.polarity == fitting && !effects.constrains && !effects.chooses &&
      (fitting == Polarity::Checked || (!effects.hasMemory && !checks)))
    return few;
  return std::clamp(budget / context.copies, few, limits::instances);
}

/// Z3's arrays take an abstract type to have no end of values, which a count of its sets would see.
bool hasAbstractKey(const Shape& shape) {
  const auto isAbstract = [](const Shape& each) { return each.kind == Shape::Abstract; };
  return shape.has([&](const Shape& each) {
    return (each.kind == Shape::Set || each.kind == Shape::Map) && each.parts[0]->has(isAbstract);
  });
}

Value quantify(const Expr& expr, size_t position, const Context& context) {
  if (position == expr.names.size())
    return condition(expr[0], context);
  const ir::Builder build = context.build();
  const bool isUniversal = expr.kind == Expr::Forall;
  const Name& name = expr.names[position];
  const DeclId id = context.names().of(name);
  const Shape& shape = *shapeOf(*expr.types[position], context);
  if (hasAbstractKey(shape))
    context.fail(name.at, "a quantifier over sets or maps whose keys have an abstract type is not "
                          "supported");
  const Range range =
      shape.kind == Shape::Integer ? guardedRange(shape, expr, id, context) : Range();
  const auto instance = [&](const Term& value, size_t copies) {
    Scope scope{context.scope, std::to_string(context.module().newId())};
    scope.values[id] = value;
    Value inDomain = conforms(shape, value, context.observed(), true);
    // A fault is excused where the value is absent, but memory would carry it to where it is not.
    if (checksFaults(context) && context.checked().inner.lookup(&expr).hasMemory &&
        !context.program.isRigid(inDomain))
      context.fail(name.at, "with --check, a quantifier that has memory is not supported over a "
                            "type whose values change from step to step");
    // The calls in the body are made on the same values, whether or not it is expanded.
    if (range.hasEnd(false) && range.hasEnd(true)) {
      for (const auto& [at, isUpper, isStrict] : range.limits) {
        const Value below = isUpper ? value.values[0] : at;
        const Value above = isUpper ? at : value.values[0];
        inDomain = build.both(inDomain, isStrict ? build.less(below, above, shape.isUnsigned)
                                                 : build.atMost(below, above, shape.isUnsigned));
      }
    }
    Context inner = context.in(scope).where(inDomain);
    inner.copies *= copies;
    return build.make(isUniversal ? Op::Implies : Op::And,
                      {inDomain, quantify(expr, position + 1, inner)});
  };
  // Where a large array is whole, so is what speaks of all its elements.
  const size_t most = context.options().expand || context.program.hasLargeArrays
                          ? std::min(mostInstances(expr, context), context.program.smallSize())
                          : mostInstances(expr, context);
  const Binder binder(context.node);
  std::vector<Value> instances;
  if (const auto values = domain(shape, range, most, expr.at, context))
    for (const Term& value : *values)
      instances.push_back(instance(value, values->size()));
  else
    instances.push_back(
        instance(context.node.streams(ir::Variable::Bound, shape, hidden(name.text, name.at)), 1));
  return binder.close(isUniversal ? ir::Variable::Forall : ir::Variable::Exists,
                      build.make(isUniversal ? Op::And : Op::Or, instances),
                      hidden(expr.text, expr.at));
}

} // namespace

Value quantify(const Expr& expr, const Context& context) { return quantify(expr, 0, context); }

} // namespace lusv::lustre::lowering
