// What subranges, enums and refinement types ask of their values.
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {
namespace {

bool isRefined(const Type& type) {
  return !type.refinements.empty() ||
         llvm::any_of(type.parts, [](const Type* part) { return isRefined(*part); });
}

} // namespace

/// Enums are in range by construction, so only a value that comes from outside needs `enumsToo`.
Value Lowering::conforms(const Type& type, const Term& term, const Context& context,
                         bool enumsToo) {
  if (!type.isConstrained && !enumsToo)
    return net_.boolean(true);
  std::vector<Value> conditions;
  conditions.reserve(type.count);
  const Term typed{&type, term.values};
  for (size_t i = 0; i < type.count; ++i)
    conditions.push_back(
        net_.implies(present(type, i), conforms(type.part(i), typed.part(i), context, enumsToo)));
  for (const Value bound : {type.low, type.high, type.size})
    if (bound && context.reads)
      context.reads->push_back({int_, {bound}});
  const bool isEnum = type.kind == Type::Enum && enumsToo;
  if (const Value low = isEnum ? net_.number(type.scalar, 0) : type.low)
    conditions.push_back(compare(Operator::AtMost, type, low, term.values[0]));
  if (const Value high = isEnum ? net_.number(type.scalar, type.names.size() - 1) : type.high)
    conditions.push_back(compare(Operator::AtMost, type, term.values[0], high));

  for (const auto& [written, where] : type.refinements) {
    Scope scope{where, &context.instance()};
    Context inner = context.in(scope);
    inner.guarded = false;
    if (written->kind == TypeExpr::Refinement) {
      bind(scope, {written->name.text, written->at}, {Binding::Given, typed});
      conditions.push_back(condition(*written->first, inner));
      continue;
    }
    if (!llvm::all_of(term.values, [&](Value value) { return net_.isRigid(value); }))
      fail(written->at, "'history' is supported only in a quantifier: one over a finite type, or "
                        "a 'forall' that is being proved");
    refuseInChoice("'history'", written->at, context);
    const Value differs =
        net_.negate(equal(typed, evaluate(*written->first, inner.observed()), inner));
    conditions.push_back(net_.negate(always(differs, written->at, inner)));
  }
  return net_.make(Op::And, conditions);
}

void Lowering::requireType(const Variable& variable, const Type& type, const Term& term,
                           const Context& context, std::vector<Duty>& into) {
  const Value holds = conforms(type, term, context);
  if (holds == net_.boolean(true))
    return;
  if (context.polarity == Polarity::Checked) {
    const bool onlyRanges = !isRefined(type);
    if (onlyRanges)
      reporter_.dialectsDiffer(variable.name.at, "this subrange is a property to prove",
                               "subranges are checked statically");
    if (onlyRanges && isJKind())
      return;
  }
  into.push_back(
      {compose(variable.name.text + ": " + variable.type->written, variable.name.at), holds});
}

/// Maps each unknown that should be an enum, and is out of range, to the enum's first value.
Term Lowering::intoEnums(Term term) {
  size_t next = 0;
  forEachScalar(*term.type, "", [&](const Type& scalar, const std::string&) {
    Value& value = term.values[next++];
    if (scalar.kind == Type::Enum)
      value = net_.choose(conforms(*unconstrained(scalar), {&scalar, {value}}, top_, true), value,
                          net_.number(scalar.scalar, 0));
  });
  return term;
}

Lowering::Range Lowering::rangeOf(Value value) {
  if (const auto known = ranges_.find(value); known != ranges_.end())
    return known->second;
  if (const auto number = knownInteger({int_, {value}}))
    return {number, number};
  if (net_.draft.op(value) != Op::Ite)
    return {};
  const Range a = rangeOf(net_.draft.operand(value, 1));
  const Range b = rangeOf(net_.draft.operand(value, 2));
  return ranges_[value] = {std::min(a.low, b.low), a.high && b.high ? std::max(a.high, b.high)
                                                                    : std::optional<mpz_class>()};
}

/// JKind's static check: constants, variables and choices among them have ranges, and no more.
void Lowering::checkRanges(const Term& target, const Term& value, const ir::Location& at) {
  if (!isJKind() || !target.type->isConstrained)
    return;
  size_t next = 0;
  forEachScalar(*target.type, "", [&](const Type& scalar, const std::string&) {
    const Value given = value.values[next++];
    if (!scalar.low && !scalar.high)
      return;
    const Range wanted{scalar.low ? rangeOf(scalar.low).high : std::nullopt,
                       scalar.high ? rangeOf(scalar.high).low : std::nullopt};
    const Range found = rangeOf(given);
    if ((scalar.low && !(wanted.low && found.low && *wanted.low <= *found.low)) ||
        (scalar.high && !(wanted.high && found.high && *found.high <= *wanted.high)))
      fail(at, "this value's type does not fit the subrange; with --dialect kind2, that it fits "
               "is a property to prove");
  });
}

Term Lowering::ascription(const Expr& expr, const Context& context) {
  const Type& type = *resolve(*expr.types[0], context);
  Term term = evaluate(expr[0], context.observed());
  expect(type, term, expr[0].at, "this value");
  const Value holds = conforms(type, term, context.deciding(Polarity::Checked));
  if (holds != net_.boolean(true))
    prove({{expr.text, expr.at}, holds}, context);
  return term;
}

} // namespace lusv::lustre
