#include "frontend/lustre/check/expressions.h"

#include "frontend/lustre/check/aggregates.h"
#include "frontend/lustre/check/built_ins.h"
#include "frontend/lustre/check/collections.h"
#include "frontend/lustre/check/datatypes.h"
#include "frontend/lustre/check/statics.h"
#include "frontend/lustre/check/written_types.h"
#include "ir/scalar_text.h"

namespace lusv::lustre::checking {
namespace {

using enum Operator;

/// An `int` that is known, unless it would wrap or is too long to be worth knowing.
Typed integer(const std::optional<mpz_class>& value, const Context& context) {
  const Type& type = *context.types().integer;
  if (!value || !ir::fits(*value, type.isMachine() ? type.scalar.width : 4096, true))
    return {&type, true};
  if (!context.reporter().followsJKind(Difference::Subranges))
    return {&type, true, {value}};
  return {context.types().keep(
              {.kind = Type::Integer, .scalar = type.scalar, .low = value, .high = value}),
          true,
          {value}};
}

std::optional<mpz_class> compute(Operator op, const mpz_class& a, const mpz_class& b) {
  if (op >= Add && op <= Multiply)
    return op == Add ? mpz_class(a + b) : op == Subtract ? mpz_class(a - b) : mpz_class(a * b);
  if (a < 0 || b <= 0 || op > Modulo)
    return std::nullopt;
  return op == Modulo ? mpz_class(a % b) : mpz_class(a / b);
}

Typed variable(const Expr& expr, const Context& context) {
  const DeclId id = context.names().of(expr);
  if (id == noDecl)
    return context.unknown();
  const Declaration& declared = context.names()[id];
  if (declared.kind == Declaration::Enumerator)
    return {enumType(*declared.enumeration, context), true};
  if (declared.kind == Declaration::Constant)
    return constant(id, expr.at, context);
  if (context.isAssumedNow && context.node->outputs.data() <= declared.variable &&
      declared.variable < std::to_address(context.node->outputs.end()))
    context.reporter().diagnostics.warning(expr.at,
                                           "this assumption reads the current value of output '" +
                                               declared.name.text + "'; Kind 2 refuses that");
  const Type* type = context.checker.result.ofDeclarations[id];
  if (declared.variable && declared.variable->isConstant)
    return {type, true, {{}, id}};
  return {type, !declared.variable};
}

bool takes(Operator op, const Type& type) {
  return takes(op, type.kind == Type::Integer, type.kind == Type::Real, type.isMachine());
}

Typed unary(const Expr& expr, const Context& context) {
  if (expr.op == Not)
    return checkCondition(expr[0], context);
  const Typed operand = check(expr[0], context);
  if (!takes(expr.op, *operand.type))
    return context.mismatch(expr.at, operand.type,
                            "'" + expr.text + "' does not take " + toString(*operand.type));
  if (expr.op == Negate && operand.value.known)
    return integer(-*operand.value.known, context);
  return {context.types().unconstrained(operand.type), operand.mayBeConstant};
}

Context lazily(Context context) {
  context.isLazy = true;
  context.isGuarded = false;
  return context;
}

Typed logic(const Expr& expr, const Context& context) {
  const Typed left = checkCondition(expr[0], context);
  const auto second = [&](const Context& inner) { return checkCondition(expr[1], inner); };
  const Typed right =
      expr.kind == Expr::Lazy ? noting(expr, lazily(context), second) : second(context);
  return {left.type, expr.op == Xor ? left.mayBeConstant && right.mayBeConstant
                                    : left.mayBeConstant || right.mayBeConstant};
}

Typed binary(const Expr& expr, const Context& context) {
  const Typed left = check(expr[0], context);
  const Typed right = check(expr[1], context);
  if (isSetOperation(expr.op, *left.type))
    return {setOperation(expr, *left.type, *right.type, context),
            left.mayBeConstant && right.mayBeConstant};
  const Type& type = *(left.type->kind == Type::Unknown ? right : left).type;
  const bool isShift = expr.op == ShiftLeft || expr.op == ShiftRight;
  const auto message = [&] {
    return "'" + expr.text.str() + "' needs operands of one " + (isShift ? "width" : "type") +
           ", not " + toString(*left.type) + " and " + toString(*right.type);
  };
  bool isTyped = false;
  if (isShift && (!right.type->isMachine() || right.type->scalar != left.type->scalar))
    context.mismatch(expr.at, {left.type, right.type}, message());
  else if (isShift || context.agree(*left.type, *right.type, expr.at, message))
    isTyped = true;
  if (isTyped && !takes(expr.op, type)) {
    context.mismatch(expr.at, &type, "'" + expr.text + "' does not take " + toString(type));
    isTyped = false;
  }
  const bool mayBeConstant = left.mayBeConstant && right.mayBeConstant;
  if (expr.op <= AtLeast)
    return {context.types().boolean, mayBeConstant};
  if (left.value.known && right.value.known)
    return integer(compute(expr.op, *left.value.known, *right.value.known), context);
  return {isTyped ? context.types().unconstrained(&type) : context.types().unknown, mayBeConstant};
}

Typed conditional(const Expr& expr, const Context& context) {
  const Typed test = checkCondition(expr[0], context);
  const auto branches = [&](const Context& inner) {
    const Typed yes = check(expr[1], inner);
    const Typed no = check(expr[2], inner);
    return Typed{either(yes, no, expr, context).type,
                 test.mayBeConstant && (yes.mayBeConstant || no.mayBeConstant)};
  };
  return expr.kind == Expr::When ? noting(expr, lazily(context), branches) : branches(context);
}

Typed pre(const Expr& expr, const Context& context) {
  context.cause({.hasMemory = true, .needsNode = true}, expr.at, "pre");
  Reporter& reporter = context.reporter();
  Context inner = context;
  inner.isGuarded = inner.isAssumedNow = false;
  const Typed operand = check(expr[0], inner);
  if (!context.isGuarded) {
    context.lacksFirstValue(
        expr.at,
        "unguarded 'pre': it has no value at the first step. Guard it, as in '0 -> pre x'");
    reporter.note(Difference::StartOfPre, expr.at);
  }
  if (context.isLazy)
    reporter.diagnostics.warning(expr.at,
                                 "this 'pre' runs on the clock of the lazy operator around "
                                 "it, and not at every step; Kind 2 refuses that");
  return {operand.type, operand.mayBeConstant};
}

Typed arrow(const Expr& expr, const Context& context) {
  context.cause({.hasMemory = true, .needsNode = true}, expr.at, "->");
  const Typed start = check(expr[0], context);
  Context later = context;
  later.isGuarded = true;
  return either(start, check(expr[1], later), expr, context);
}

Typed last(const Expr& expr, const Context& context) {
  context.cause({.hasMemory = true}, expr.at, "last");
  const DeclId id = context.names().of(expr);
  if (!context.isInFrame)
    return context.error(expr.at, "'last' can be used only in the body of a frame");
  if (id == noDecl)
    return context.unknown();
  if (context.names()[id].kind != Declaration::Defined)
    return context.error(expr.at,
                         "'last' takes an output or a local, and '" + expr.text + "' is neither");
  return {context.checker.result.ofDeclarations[id]};
}

Typed choice(const Expr& expr, const Context& context) {
  Context inner = context;
  inner.isInChoose |= expr.kind == Expr::Choose;
  const bool isAny = expr.kind == Expr::Any;
  context.cause({.chooses = isAny, .constrains = true, .needsNode = isAny, .isCongruent = !isAny},
                expr.at, expr.text);
  return {typeOf(*expr.types[0], inner)};
}

Typed quantifier(const Expr& expr, const Context& context) {
  for (const auto [name, written] : llvm::zip(expr.names, expr.types)) {
    const Type* type = typeOf(*written, context);
    context.checker.result.ofDeclarations[context.names().of(name)] = type;
    context.checker.result.countsAbstractValues |= type->hasAbstract || type->isGeneric;
  }
  return noting(expr, context,
                [&](const Context& inner) { return checkCondition(expr[0], inner); });
}

Typed dispatch(const Expr& expr, const Context& context) {
  Types& types = context.types();
  if (expr.kind == Expr::Test || context.names().constructor(expr))
    return checkConstructor(expr, context);
  switch (expr.kind) {
  case Expr::Variable: return variable(expr, context);
  case Expr::Match: return checkMatch(expr, context);
  case Expr::Empty:
  case Expr::Member: return checkCollection(expr, context);
  case Expr::Mode:
    if (context.isInChoose)
      context.cause({.hasMemory = true}, expr.at, expr.text);
    return {types.boolean};
  case Expr::Last: return last(expr, context);
  case Expr::Boolean: return {types.boolean, true};
  case Expr::Integer: {
    if (long small = 0; !expr.text.getAsInteger(10, small))
      return integer(small, context);
    const std::optional<mpq_class> number = llvm::expectedToOptional(ir::parseNumber(expr.text));
    return integer(number ? std::optional(number->get_num()) : std::nullopt, context);
  }
  case Expr::Real: return {types.real, true};
  case Expr::Unary: return unary(expr, context);
  case Expr::Binary:
  case Expr::Lazy: return expr.op <= And ? logic(expr, context) : binary(expr, context);
  case Expr::Cast: return checkCast(expr, typeOf(*expr.types[0], context), context);
  case Expr::Ascription: {
    const Type* type = typeOf(*expr.types[0], context);
    context.effects->checks |= type->isGeneric;
    const Typed value = check(expr[0], context);
    context.expect(*type, *value.type, expr[0].at, "this value");
    return value;
  }
  case Expr::If:
  case Expr::When: return conditional(expr, context);
  case Expr::With: return checkWith(expr, context);
  case Expr::Power: return checkPower(expr, context);
  case Expr::Pre: return pre(expr, context);
  case Expr::Arrow: return arrow(expr, context);
  case Expr::Sample: context.noteClock(expr); return {check(expr[0], context).type};
  case Expr::Instance: return context.unknown(); // Resolution has refused it.
  case Expr::Merge: return checkMerge(expr, context);
  case Expr::Call:
  case Expr::Apply:
  case Expr::Restart:
  case Expr::Activate: return checkCall(expr, context);
  case Expr::Any:
  case Expr::Choose: return choice(expr, context);
  case Expr::Forall:
  case Expr::Exists: return quantifier(expr, context);
  default:
    return context.names().of(expr) != noDecl ? variable(expr, context)
                                              : checkAggregate(expr, context);
  }
}

} // namespace

Typed check(const Expr& expr, const Context& context) {
  const Nesting nesting(context.checker.depth, context.reporter(), expr.at);
  context.reporter().cancellation.poll();
  Typed result = dispatch(expr, context);
  context.checker.isIncomplete |= result.type->hasUnknown;
  context.checker.result.ofExprs[expr.id] = result.type;
  context.checker.result.mayBeConstant[expr.id] = result.mayBeConstant;
  return result;
}

Typed checkCondition(const Expr& expr, const Context& context) {
  const Typed found = check(expr, context);
  context.expect(*context.types().boolean, *found.type, expr.at, "this");
  return {context.types().boolean, found.mayBeConstant};
}

std::vector<Typed> spread(llvm::ArrayRef<const Expr*> exprs, const Context& context) {
  std::vector<Typed> values;
  for (const Expr* expr : exprs) {
    const Typed found = check(*expr, context);
    if (found.type->kind != Type::List)
      values.push_back(found);
    else
      for (const Type* part : found.type->parts)
        values.push_back({part, found.mayBeConstant || expr->kind == Expr::List});
  }
  return values;
}

Typed either(const Typed& a, const Typed& b, const Expr& at, const Context& context) {
  if (!context.agree(*a.type, *b.type, at.at, [&] {
        return "the branches of '" + at.text.str() + "' must have one type, not " +
               toString(*a.type) + " and " + toString(*b.type);
      }))
    return context.unknown();
  return {context.types().join(a.type, b.type)};
}

Typed constant(DeclId id, const ir::Span& at, const Context& outer) {
  Checker& checker = outer.checker;
  const Variable& declared = *outer.names()[id].variable;
  if (const auto [entry, isNew] = checker.constants.try_emplace(id); !isNew)
    return entry->second.type ? entry->second
                              : outer.error(at, "constant '" + declared.name.text +
                                                    "' is defined in terms of itself");
  const Context context{checker, outer.effects, outer.node};
  const Type* type = declared.type ? typeOf(*declared.type, context) : nullptr;
  Typed result{type, true, {{}, id}};
  if (declared.value) {
    result = check(*declared.value, context);
    if (result.type->kind == Type::List || !result.mayBeConstant)
      result = context.error(declared.value->at, notConstant(declared.name.text));
    else if (type)
      context.give(declared, *type, result, declared.value->at, "'" + declared.name.text + "'");
    if (type && result.type->kind == Type::Unknown)
      result.type = context.types().unconstrained(type);
  } else {
    *context.effects |= {.constrains = true, .leavesFree = true};
  }
  checker.result.ofDeclarations[id] = type ? type : result.type;
  return checker.constants[id] = result;
}

} // namespace lusv::lustre::checking
