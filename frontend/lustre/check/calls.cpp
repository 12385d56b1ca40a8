#include "frontend/lustre/check/calls.h"

#include "frontend/lustre/check/expressions.h"
#include "frontend/lustre/check/statics.h"

#include <llvm/ADT/Sequence.h>

namespace lusv::lustre::checking {
namespace {

bool hasUnknown(llvm::ArrayRef<Typed> values) {
  return llvm::any_of(values, [](const Typed& each) { return each.type->kind == Type::Unknown; });
}

Typed call(const Expr& expr, const Context& context) {
  if (context.names().isIndirect(expr))
    return checkIndirectCall(expr, context);
  const DeclId id = context.names().of(expr);
  if (id == noDecl)
    return checkCast(expr, context.types().integer, context);
  const Node* node = context.names().callee(expr);
  Checked& result = context.checker.result;
  const Effects effects = node ? result.signatures[node].effects : Effects();
  context.cause(effects, expr.at, expr.text, true);
  Context given = context;
  given.isGuarded &= !effects.hasMemory;
  const std::vector<Typed> arguments = spread(expr.operands, given);
  if (context.names()[id].kind == Declaration::Enumerator)
    return context.error(expr.at, "unknown node '" + expr.text + "'");
  if (!node || (node->isBroken && !node->hasSignature))
    return context.unknown();

  if (node->hasClockedInterface())
    context.noteClock(expr);
  return checkArguments(*node, expr, arguments, {}, context);
}

Typed activate(const Expr& expr, const Context& context) {
  const bool isCondact = expr.text == "condact";
  context.cause({.hasMemory = true, .needsNode = isCondact}, expr.at, expr.text);
  checkCondition(expr[0], context);
  Typed results = check(expr[1], context);
  std::vector<const Type*> parts;
  const std::vector<Typed> values = spread(expr.operands.drop_front(2), context);
  parts.reserve(values.size());
  for (const Typed& each : values)
    parts.push_back(each.type);
  const Type* defaults = context.types().list(parts);
  if (parts.empty() && !isCondact && fit(*results.type, *defaults) == Fit::No)
    return context.error(expr.at, "outside a 'merge', 'activate' needs 'initial default' values");
  if (hasUnknown(values) ||
      !context.expect(*results.type, *defaults, expr.at, "like the call's outputs, the defaults"))
    return results;
  return {context.types().join(results.type, defaults)};
}

bool isSame(const Expr& a, const Expr& b, const Resolution& names) {
  return a.kind == b.kind && a.op == b.op && a.text == b.text && names.of(a) == names.of(b) &&
         a.kind != Expr::Any &&
         std::ranges::equal(a.types, b.types, {}, &TypeExpr::written, &TypeExpr::written) &&
         std::ranges::equal(a.operands, b.operands,
                            [&](const Expr* x, const Expr* y) { return isSame(*x, *y, names); });
}

void warnOfSampledCall(const Expr& value, const Context& context) {
  const Node* node = value.kind == Expr::Call || value.kind == Expr::Apply
                         ? context.names().target(value.callee())
                         : nullptr;
  if (node && effectsOf(*node, context).hasMemory)
    context.reporter().diagnostics.warning(
        value.at, "this call runs only where its branch is taken, as in Kind 2; in Lustre V6 it "
                  "would run at every step. For that, give it an equation of its own");
}

/// The value of the selector on which the clock ticks, if there is one.
std::optional<unsigned> caseOf(const Expr& clock, const Expr& selector, const Context& context) {
  const Resolution& names = context.names();
  const auto enumerator = [&](const Expr& label, const Expr& of) -> std::optional<unsigned> {
    if (names.of(label) == noDecl || names[names.of(label)].kind != Declaration::Enumerator ||
        !isSame(of, selector, names) ||
        fit(*enumType(*names[names.of(label)].enumeration, context),
            *context.checker.result.ofExprs[selector.id]) == Fit::No)
      return std::nullopt;
    return names[names.of(label)].position;
  };
  if (isSame(clock, selector, names))
    return 1;
  if (clock.op == Operator::Not && isSame(clock[0], selector, names))
    return 0;
  if (clock.kind == Expr::Call && clock.operands.size() == 1)
    return enumerator(clock, clock[0]);
  if (clock.op == Operator::Equal && clock[1].kind == Expr::Variable)
    return enumerator(clock[1], clock[0]);
  return std::nullopt;
}

} // namespace

Typed checkArguments(const Node& node, const Expr& expr, llvm::ArrayRef<Typed> arguments,
                     Bindings bound, const Context& context) {
  const Checked& result = context.checker.result;
  const bool isCall = expr.kind == Expr::Call || expr.kind == Expr::Apply;
  std::vector<const Variable*> formals;
  for (const Variable& each : llvm::concat<const Variable>(node.inputs, node.outputs))
    if (formals.size() < node.inputs.size() || node.kind == Node::ContractNode)
      formals.push_back(&each);
  if (arguments.size() != formals.size()) {
    if (!hasUnknown(arguments)) {
      context.error(expr.at, "'" + expr.text + "' takes " + llvm::Twine(formals.size()) +
                                 " value(s), not " + llvm::Twine(arguments.size()));
      context.reporter().diagnostics.attachNote(node.name.at, "it is declared here");
    }
    return context.unknown();
  }
  const auto declared = [&](const Variable& each) {
    return result.ofDeclarations[context.names().of(each.name)];
  };
  TypeArguments inferred = bound.types;
  llvm::DenseMap<DeclId, Size>& sizes = bound.sizes;
  for (const auto [formal, argument] : llvm::zip(formals, arguments)) {
    infer(*declared(*formal), argument.type, inferred, context.types());
    if (formal->isConstant)
      sizes[context.names().of(formal->name)] = argument.value;
  }
  Effects ofTypes;
  Context typed = context.giving(effectsOf(node, context));
  typed.effects = &ofTypes;
  TypeArguments types =
      typeArguments(expr.text, expr.at, node.typeParameters, expr.types, inferred, typed);
  types.insert(bound.types.begin(), bound.types.end());
  *context.effects |= ofTypes;
  // Where a fault counts is read from the callee's signature, which does not have this memory.
  if (const Options& options = context.checker.options;
      ofTypes.hasMemory && (options.checkOverflow || options.checkDivision))
    context.error(expr.at, "with --check, a type argument that has memory is not supported");
  for (const auto [i, formal, argument] : llvm::enumerate(formals, arguments)) {
    const Type& wanted = *context.types().substitute(declared(*formal), types, sizes);
    const ir::Span& at =
        isCall && expr.arguments().size() == arguments.size() ? expr.arguments()[i]->at : expr.at;
    if (node.kind == Node::ContractNode) {
      context.expect(wanted, *argument.type, at, "'" + formal->name.text + "' of this contract");
      context.checker.mayLeaveRange.insert(formal);
      continue;
    }
    context.give(*formal, wanted, argument, at, "input '" + formal->name.text + "'");
    if (formal->isConstant && !argument.mayBeConstant)
      context.error(at, needsConstant(formal->name.text));
  }
  std::vector<const Type*> outputs;
  outputs.reserve(node.outputs.size());
  for (const Variable& each : node.outputs)
    outputs.push_back(context.types().substitute(declared(each), types, sizes));
  return {context.types().list(outputs)};
}

Typed checkCast(const Expr& expr, const Type* to, const Context& context) {
  const Typed from = check(expr[0], context);
  if (!from.type->isNumber() || !to->isNumber())
    context.mismatch(expr.at, {from.type, to},
                     "cannot convert " + toString(*from.type) + " to " + toString(*to));
  return {context.types().unconstrained(to), from.mayBeConstant};
}

Typed checkCall(const Expr& expr, const Context& context) {
  if (expr.kind == Expr::Restart)
    checkCondition(expr[0], context);
  return expr.kind == Expr::Activate  ? activate(expr, context)
         : expr.kind == Expr::Restart ? check(expr[1], context)
                                      : call(expr, context);
}

Typed checkMerge(const Expr& expr, const Context& context) {
  const Typed selector = check(expr[0], context);
  std::vector<llvm::StringRef> values{"false", "true"};
  if (selector.type->kind == Type::Enum) {
    values.clear();
    for (const Name& each : selector.type->names)
      values.push_back(each.text);
  }
  llvm::SmallVector<unsigned, 2> cases;
  for (const Name& label : expr.names)
    cases.push_back(llvm::find(values, label.text) - values.begin());
  if (cases.empty() && selector.type->kind == Type::Bool)
    cases = {1, 0};
  const bool isWhole =
      (selector.type->kind == Type::Bool || selector.type->kind == Type::Enum) &&
      cases.size() + 1 == expr.operands.size() &&
      std::ranges::is_permutation(cases, llvm::to_vector(llvm::seq<unsigned>(values.size())));
  if (!isWhole)
    context.mismatch(expr.at, selector.type->isGeneric ? context.types().integer : selector.type,
                     "'merge' needs a bool or enum clock, and one branch for each of its values");

  std::vector<const Expr*> clocks;
  Typed result = noting(expr, context, [&](const Context& inner) {
    std::optional<Typed> all;
    for (const Expr* branch : expr.operands.drop_front()) {
      const bool isActivated = branch->kind == Expr::Activate && branch->operands.size() == 2;
      const bool isSampled = branch->kind == Expr::Sample;
      clocks.push_back(isActivated || isSampled ? branch->operands[isSampled ? 1 : 0] : nullptr);
      const Expr& value = isActivated ? (*branch)[1] : isSampled ? (*branch)[0] : *branch;
      const bool isClassic = context.node && context.node->hasClocks;
      Context taken = inner;
      taken.isGuarded &= isSampled || !isClassic;
      const Typed own = check(value, taken);
      if (isSampled && !isClassic && !expr.names.empty())
        warnOfSampledCall(value, context);
      all = all ? either(*all, own, expr, context) : own;
    }
    return *all;
  });
  if (!isWhole)
    return context.unknown();
  const auto isOn = [&](size_t branch, unsigned value) {
    return clocks[branch] && caseOf(*clocks[branch], expr[0], context) == value;
  };
  // Without labels, the two branches may come in either order.
  if (expr.names.empty() && (isOn(0, 0) || isOn(1, 1)))
    cases = {0, 1};
  for (const auto [i, value] : llvm::enumerate(cases)) {
    if (clocks[i] && !isOn(i, value)) {
      context.error(expr[i + 1].at, "this branch is not on the clock that the 'merge' gives it");
      context.reporter().diagnostics.attachNote(expr[0].whole,
                                                "it is taken where this is " + values[value]);
    }
  }
  context.checker.result.cases[&expr] = cases;
  result.mayBeConstant = selector.mayBeConstant;
  return result;
}

} // namespace lusv::lustre::checking
