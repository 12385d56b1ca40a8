#include "frontend/lustre/lower/expressions.h"

#include "frontend/lustre/lower/arrays.h"
#include "frontend/lustre/lower/built_ins.h"
#include "frontend/lustre/lower/calls.h"
#include "frontend/lustre/lower/clocks.h"
#include "frontend/lustre/lower/collections.h"
#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/contracts.h"
#include "frontend/lustre/lower/datatypes.h"
#include "frontend/lustre/lower/declarations.h"
#include "frontend/lustre/lower/equations.h"
#include "frontend/lustre/lower/memory.h"
#include "frontend/lustre/lower/numbers.h"
#include "frontend/lustre/lower/quantifiers.h"
#include "frontend/lustre/lower/records.h"
#include "frontend/lustre/lower/types.h"
#include "frontend/lustre/lower/unknowns.h"

namespace lusv::lustre::lowering {
namespace {

bool isBoolean(const Expr& expr) {
  return expr.op == Operator::Not || (expr.op >= Operator::Implies && expr.op <= Operator::And);
}

Term truth(Value value, const Context& context) { return {context.program.boolean, {value}}; }

Term variable(const Expr& expr, const Context& context) {
  const DeclId id = context.names().of(expr);
  if (const Declaration& declared = context.names()[id]; declared.enumeration) {
    const Shape* shape = context.program.enumShape(*declared.enumeration);
    return {shape, {context.build().number(shape->scalar, declared.position)}};
  }
  return lookUp(id, context);
}

/// A Boolean operator's operand: part of the same decision, or else one of its conditions.
Value operand(const Expr& expr, const Context& context) {
  if (isBoolean(expr) || !context.decision)
    return condition(expr, context);
  Context inner = context;
  inner.decision = nullptr;
  const Value value = condition(expr, inner);
  context.decision->conditions.push_back(
      {value, expr.whole,
       context.options().wantsCoverage ? context.build().boolean(true) : Value()});
  return value;
}

size_t conditionsSoFar(const Context& context) {
  return context.decision ? context.decision->conditions.size() : 0;
}

/// The conditions of an operand decide only where the other operand does not.
void mask(Operator op, size_t begin, size_t middle, Value left, Value right,
          const Context& context) {
  if (!context.options().wantsCoverage)
    return;
  const ir::Builder build = context.build();
  const Value leftCounts = op == Operator::And ? right : build.negate(right);
  const Value rightCounts = op == Operator::Or ? build.negate(left) : left;
  for (size_t i = begin; i < conditionsSoFar(context); ++i) {
    Value& decides = context.decision->conditions[i].decides;
    decides = build.both(decides, i < middle ? leftCounts : rightCounts);
  }
}

void noteBranches(Value test, const Expr& yes, const Expr& no, const Context& context) {
  if (context.marksDecisions)
    context.node.node.branchings.push_back({test, yes.whole, no.whole});
}

Value logic(const Expr& expr, const Context& context) {
  const ir::Builder build = context.build();
  const size_t begin = conditionsSoFar(context);
  if (expr.op == Operator::Not)
    return build.negate(operand(expr[0], context.negated()));
  if (expr.op == Operator::Xor) {
    const Value left = operand(expr[0], context.neutral());
    return build.make(Op::Xor, {left, operand(expr[1], context.neutral())});
  }
  // A left side that guards something on the right is read in both polarities.
  const bool isLazy = expr.kind == Expr::Lazy;
  const bool guards = isLazy || context.options().checkOverflow || context.options().checkDivision;
  const Value left =
      operand(expr[0], isLazy   ? driving(context.checked().inner.lookup(&expr), context)
                       : guards ? context.neutral()
                       : expr.op == Operator::Implies ? context.negated()
                                                      : context);
  const size_t middle = conditionsSoFar(context);
  const Value needed = guards && expr.op == Operator::Or ? build.negate(left) : left;
  const Value right = operand(expr[1], isLazy ? context.sampled(needed) : context.along(needed));
  mask(expr.op, begin, middle, left, right, context);
  return build.make(expr.op == Operator::Implies ? Op::Implies
                    : expr.op == Operator::Or    ? Op::Or
                                                 : Op::And,
                    {left, right});
}

Term conditional(const Expr& expr, const Context& context) {
  const bool isLazy = expr.kind == Expr::When;
  const Value test =
      decision(expr[0], isLazy ? driving(context.checked().inner.lookup(&expr), context)
                               : context.neutral());
  const auto branch = [&](size_t i, Value taken) {
    return evaluate(expr[i], isLazy ? context.sampled(taken) : context.along(taken));
  };
  noteBranches(test, expr[1], expr[2], context);
  const Term yes = branch(1, test);
  return choose(test, yes, branch(2, context.build().negate(test)), expr.at, context);
}

Term ascription(const Expr& expr, const Context& outer) {
  const Context context = outer.observed().stored(outer.isActive());
  const Shape& shape = *shapeOf(*expr.types[0], context);
  Term term = evaluate(expr[0], context);
  context.expect(shape, term, expr[0].at);
  const Value holds = conforms(shape, term, context.with(Polarity::Checked));
  if (!context.build().is(holds, true))
    context.state({.kind = ir::Item::Property,
                   .name = expr.text.str(),
                   .condition = holds,
                   .location = expr.at});
  return term;
}

Term dispatch(const Expr& expr, const Context& context) {
  const Instantiator& program = context.program;
  if (program.names.constructor(expr))
    return construct(expr, context.neutral());
  if (program.names.isSet(expr) || (expr.kind == Expr::Update && program.names.startsMap(expr[0])))
    return collection(expr, context.neutral());
  switch (expr.kind) {
  case Expr::Variable: return variable(expr, context);
  case Expr::Empty:
  case Expr::Member: return collection(expr, context.neutral());
  case Expr::Test: return construct(expr, context.neutral());
  case Expr::Match: return match(expr, context);
  case Expr::Mode: return truth(mode(expr, context), context);
  case Expr::Last: return last(expr, context);
  case Expr::Boolean: return truth(context.build().boolean(expr.text == "true"), context);
  case Expr::Integer: return literal(expr, false, *program.integer, context);
  case Expr::Real: return literal(expr, false, *program.real, context);
  case Expr::Unary: return unary(expr, context.neutral());
  case Expr::Binary:
  case Expr::Lazy: return binary(expr, context.neutral());
  case Expr::Cast: return cast(expr, *shapeOf(*expr.types[0], context), context.neutral());
  case Expr::Ascription: return ascription(expr, context);
  case Expr::If:
  case Expr::When: return conditional(expr, context);
  case Expr::With: return with(expr, context);
  case Expr::Power: return power(expr, context.neutral());
  case Expr::Pre: return pre(expr, context);
  case Expr::Arrow:
    noteBranches(context.node.first(context.clock), expr[0], expr[1], context);
    return arrow(expr, context);
  case Expr::Sample: return evaluate(expr[0], context);
  case Expr::Merge: return merge(expr, context.neutral());
  case Expr::Call:
  case Expr::Apply:
  case Expr::Restart: return call(expr, context, context);
  case Expr::Instance:
  case Expr::Static:
  case Expr::Pattern:
  case Expr::Operation: context.fail(expr.at, "this is not a value");
  case Expr::Activate: return activate(expr, context);
  case Expr::List:
  case Expr::Tuple:
    return list(spread(expr.operands, context.neutral()),
                expr.kind == Expr::List ? Shape::List : Shape::Tuple, expr.at, context);
  case Expr::Array: return arrayOf(spread(expr.operands, context.neutral()), expr.at, context);
  case Expr::Repeat: return repeat(expr, context.neutral());
  case Expr::Record: return record(expr, context.neutral());
  case Expr::Field:
  case Expr::Index:
    return context.names().of(expr) != noDecl ? variable(expr, context)
                                              : select(expr, context.neutral());
  case Expr::Slice: return slice(expr, context.neutral());
  case Expr::Bits: return bits(expr, context.neutral());
  case Expr::Concatenate: return concatenate(expr, context.neutral());
  case Expr::Update: return update(expr, context.neutral());
  case Expr::Any:
  case Expr::Choose: return chosen(expr, context.observed());
  case Expr::Forall:
  case Expr::Exists: break;
  }
  return truth(quantify(expr, context), context);
}

/// Whether it names streams and literals, and computes nothing.
bool isCopy(const Expr& expr, const Resolution& names) {
  const DeclId id = names.of(expr);
  if (id != noDecl && names[id].kind == Declaration::Bound)
    return false;
  if (const Variable* named = id == noDecl ? nullptr : names[id].variable)
    return named->value ? isCopy(*named->value, names) : !named->isConstant;
  switch (expr.kind) {
  case Expr::Call: return names.callee(expr) != nullptr;
  case Expr::Activate: return true;
  case Expr::Variable:
  case Expr::Boolean:
  case Expr::Integer:
  case Expr::Real:
  case Expr::List:
  case Expr::Tuple:
  case Expr::Array:
  case Expr::Record:
  case Expr::Field:
  case Expr::Index:
    return llvm::all_of(expr.operands, [&](const Expr* part) { return isCopy(*part, names); });
  default: return false;
  }
}

} // namespace

Term evaluate(const Expr& expr, const Context& context) {
  if (const std::optional<ClockId> own = otherClock(expr, context))
    return evaluate(expr, onClock(*own, context));
  Instantiator& program = context.program;
  const Nesting nesting(program.depth, program.reporter, expr.at);
  Term term = !isBoolean(expr) ? dispatch(expr, context)
              : context.marksDecisions && !context.decision
                  ? truth(decision(expr, context), context)
                  : truth(logic(expr, context), context);
  // Copying an aggregate's scalars is far cheaper than making them.
  program.spend(1 + term.values.size() / 64, expr.at);
  return term;
}

Value condition(const Expr& expr, const Context& context) {
  const Term term = evaluate(expr, context);
  context.expect(*context.program.boolean, term, expr.at);
  return term.values[0];
}

Value decision(const Expr& expr, const Context& context) {
  if (const std::optional<ClockId> own = otherClock(expr, context))
    return decision(expr, onClock(*own, context));
  if (!context.marksDecisions)
    return condition(expr, context);
  ir::Decision made{.isEvaluated = context.build().both(context.isActive(), context.isLate),
                    .location = expr.whole};
  Context inner = context;
  inner.decision = &made;
  made.value = operand(expr, inner);
  made.id = context.module().newId();
  return context.node.node.decisions.emplace_back(std::move(made)).value;
}

std::vector<Term> spread(llvm::ArrayRef<const Expr*> exprs, const Context& context) {
  std::vector<Term> terms;
  for (const Expr* expr : exprs)
    llvm::append_range(terms, evaluate(*expr, context).spread());
  return terms;
}

Term list(llvm::ArrayRef<Term> terms, Shape::Kind kind, const ir::Span& at,
          const Context& context) {
  if (kind == Shape::List && terms.size() == 1)
    return terms[0];
  Shape shape{kind};
  for (const Term& term : terms)
    shape.parts.push_back(term.shape);
  Term result{context.program.keep(std::move(shape), at)};
  for (const Term& term : terms)
    llvm::append_range(result.values, term.values);
  return result;
}

Term choose(Value condition, const Term& a, const Term& b, const ir::Span& at,
            const Context& context) {
  context.expect(*a.shape, b, at);
  context.program.spend(a.values.size(), at);
  Term result{a.shape};
  for (const auto [x, y] : llvm::zip(a.values, b.values))
    result.values.push_back(context.build().choose(condition, x, y));
  return result;
}

Term handOver(const Expr& expr, const Context& context) {
  if (!context.module().rules.sharesStart || isCopy(expr, context.names()))
    return evaluate(expr, context);
  if (expr.kind == Expr::List) {
    std::vector<Term> terms;
    for (const Expr* each : expr.operands)
      llvm::append_range(terms, handOver(*each, context).spread());
    return list(terms, Shape::List, expr.at, context);
  }
  Term term = evaluate(expr, context);
  for (Value& value : term.values)
    value = computed(value, context);
  return term;
}

Value computed(Value value, const Context& context) {
  const ir::Module& module = context.module();
  return module.rules.sharesStart && module.operands(value).empty()
             ? context.node.variable(ir::Variable::Computed, module.type(value), {"computed"},
                                     value)
             : value;
}

} // namespace lusv::lustre::lowering
