#include "frontend/lustre/check/statics.h"

#include "frontend/lustre/check/built_ins.h"
#include "frontend/lustre/check/expressions.h"

namespace lusv::lustre::checking {
namespace {

const Type* declared(const Variable& variable, const Bindings& bound, const Context& context) {
  return context.types().substitute(
      context.checker.result.ofDeclarations[context.names().of(variable.name)], bound.types,
      bound.sizes);
}

/// The callee's arguments of one kind.
llvm::SmallVector<const Expr*> argumentsOf(StaticKind wanted, const Expr& callee,
                                           const Context& context) {
  llvm::SmallVector<const Expr*> found;
  for (const auto [kind, argument] : llvm::zip(context.names().statics(callee), callee.statics()))
    if (kind == wanted)
      found.push_back(argument);
  return found;
}

Bindings bindingsOf(const Node& node, const Expr& callee, const Bindings& outer,
                    const Context& context) {
  Bindings bound;
  for (const auto [name, argument] :
       llvm::zip(node.typeParameters, argumentsOf(StaticKind::Type, callee, context)))
    bound.types[context.names().of(name)] = staticValue(*argument, outer, context).type;
  for (const auto [constant, argument] :
       llvm::zip(node.constantParameters, argumentsOf(StaticKind::Constant, callee, context)))
    bound.sizes[context.names().of(constant.name)] = staticValue(*argument, outer, context).value;
  return bound;
}

Effects checkArgument(StaticKind kind, const Expr& argument, const Context& context) {
  if (kind == StaticKind::Node) {
    const Node* node = context.names().target(argument[0]);
    if (node && node->hasClockedInterface())
      context.error(argument.at, "a node with a clock on an input or an output cannot be a static "
                                 "argument");
    return checkCallee(argument[0], context);
  }
  Effects effects;
  Context inner = context;
  inner.effects = &effects;
  inner.later = nullptr;
  const Typed value = kind == StaticKind::Type ? Typed{typeOf(*argument.types[0], inner), true}
                                               : check(argument[0], inner);
  if (!value.mayBeConstant || effects.hasMemory || effects.chooses)
    context.error(argument.at, "a static argument must be the same at all steps");
  context.checker.statics[&argument] = value;
  return effects;
}

void matchProfile(const Node& parameter, const Expr& given, const Effects& effects,
                  const Bindings& bound, const Context& context) {
  if (parameter.kind == Node::Function && (effects.hasMemory || effects.needsNode))
    context.error(given.at, "'" + parameter.name.text + "' is a function, so it cannot be '" +
                                given.text + "', which has memory or an 'any'");
  std::vector<Typed> inputs;
  inputs.reserve(parameter.inputs.size());
  for (const Variable& input : parameter.inputs)
    inputs.push_back({declared(input, bound, context), input.isConstant});
  std::vector<const Type*> outputs;
  outputs.reserve(parameter.outputs.size());
  for (const Variable& output : parameter.outputs)
    outputs.push_back(declared(output, bound, context));
  context.expect(*context.types().list(outputs),
                 *applyCallee(given, given, inputs, {}, context).type, given.at,
                 "like those of '" + parameter.name.text + "', the outputs");
}

Typed applyOperation(const Expr& operation, llvm::ArrayRef<Typed> arguments,
                     const Context& context) {
  if (arguments.size() != operation.names.size())
    return context.error(operation.at, "'" + operation.text + "' takes " +
                                           llvm::Twine(operation.names.size()) + " value(s), not " +
                                           llvm::Twine(arguments.size()));
  for (const auto [name, argument] : llvm::zip(operation.names, arguments))
    context.checker.result.ofDeclarations[context.names().of(name)] = argument.type;
  return {check(operation[0], context).type};
}

const Type* withoutSizes(const Type* type, Types& types) {
  if (type->parts.empty())
    return type;
  Type result = *type;
  result.size = {};
  for (const Type*& part : result.parts)
    part = withoutSizes(part, types);
  return types.keep(std::move(result));
}

} // namespace

Effects effectsOf(const Node& node, const Context& context) {
  const auto& signatures = context.checker.result.signatures;
  if (const auto known = signatures.find(&node); known != signatures.end())
    return known->second.effects;
  if (!node.isParameter && !node.statics.empty())
    context.checker.recursive.insert(&node);
  const bool isStateful = node.kind == Node::Stateful;
  // A `choose` is one function in all instances, so it must not see what a parameter stands for.
  return {.hasMemory = isStateful,
          .chooses = isStateful || node.isParameter,
          .constrains = true,
          .needsNode = isStateful && node.isParameter,
          .checks = true,
          .isCongruent = true,
          .leavesFree = true};
}

Typed staticValue(const Expr& argument, const Bindings& outer, const Context& context) {
  const Typed own = context.checker.statics.lookup_or(&argument, context.unknown());
  return {context.types().substitute(own.type, outer.types, outer.sizes), true,
          outer.sizes.lookup_or(own.value.symbol, own.value)};
}

Effects checkCallee(const Expr& callee, const Context& context) {
  const Nesting nesting(context.checker.depth, context.reporter(), callee.at);
  const Node* node = context.names().callee(callee);
  const BuiltIn builtIn = context.names().builtIn(callee);
  // No subrange is shown to hold through static arguments or aliases.
  context.checker.isIncomplete |= node || !callee.statics().empty();
  if (builtIn == BuiltIn::Current)
    context.error(callee.at, "'current' is an operator on clocks, and cannot stand for a node");
  Effects effects = node ? effectsOf(*node, context) : Effects();
  effects |= {.hasMemory = builtIn == BuiltIn::Condact, .needsNode = builtIn == BuiltIn::Condact};
  llvm::SmallVector<Effects> ofNodes;
  for (const auto [kind, argument] : llvm::zip(context.names().statics(callee), callee.statics())) {
    const Effects own = checkArgument(kind, *argument, context);
    effects |= own;
    if (kind == StaticKind::Node)
      ofNodes.push_back(own);
  }
  if (!node)
    return effects;
  const Bindings bound = bindingsOf(*node, callee, {}, context);
  for (const auto [constant, argument] :
       llvm::zip(node->constantParameters, argumentsOf(StaticKind::Constant, callee, context)))
    context.expect(*declared(constant, bound, context), *staticValue(*argument, {}, context).type,
                   argument->at, "'" + constant.name.text + "'");
  for (const auto [parameter, argument, own] :
       llvm::zip(node->nodeParameters, argumentsOf(StaticKind::Node, callee, context), ofNodes))
    matchProfile(parameter, (*argument)[0], own, bound, context);
  return effects;
}

Typed applyCallee(const Expr& callee, const Expr& site, llvm::ArrayRef<Typed> arguments,
                  const Bindings& outer, const Context& context) {
  const Nesting nesting(context.checker.depth, context.reporter(), callee.at);
  if (callee.kind == Expr::Operation)
    return applyOperation(callee, arguments, context);
  if (context.names().builtIn(callee) != BuiltIn::None)
    return applyBuiltIn(callee, site, arguments, outer, context);
  const Node* node = context.names().callee(callee);
  if (!node || !node->hasSignature || (node->isBroken && node->alias))
    return context.unknown();
  const Bindings bound = node->isParameter ? outer : bindingsOf(*node, callee, outer, context);
  return node->alias ? applyCallee(*node->alias, site, arguments, bound, context)
                     : checkArguments(*node, site, arguments, bound, context);
}

Typed checkIndirectCall(const Expr& expr, const Context& context) {
  const Expr& callee = expr.callee();
  const BuiltIn builtIn = context.names().builtIn(callee);
  if (builtIn == BuiltIn::Current)
    return checkCurrent(expr, context);
  const Effects effects = checkCallee(callee, context);
  context.checker.result.inner[&expr] = effects;
  context.cause(effects, expr.at, expr.text, true);
  const Node* node = context.names().target(callee);
  if (node && node->hasClockedInterface())
    context.noteClock(expr);
  if (!expr.types.empty())
    return context.error(expr.at, "'" + expr.text + "' takes no type arguments in '@< >'");
  Context given = context;
  given.isGuarded &= !effects.hasMemory;
  const std::vector<Typed> arguments = spread(expr.arguments(), given);
  return {applyCallee(callee, expr, arguments, {}, context).type,
          !node && llvm::all_of(arguments, [](const Typed& each) { return each.mayBeConstant; })};
}

Typed checkWith(const Expr& expr, const Context& context) {
  if (!checkCondition(expr[0], context).mayBeConstant)
    context.error(expr[0].at, variableWith);
  const Typed yes = check(expr[1], context);
  const Typed no = check(expr[2], context);
  // The branch that an instance drops may have other sizes.
  return {either({withoutSizes(yes.type, context.types())},
                 {withoutSizes(no.type, context.types())}, expr, context)
              .type,
          yes.mayBeConstant || no.mayBeConstant};
}

void checkNodeParameter(const Node& parameter, const Context& context) {
  for (const Variable& each : llvm::concat<const Variable>(parameter.inputs, parameter.outputs))
    if (const Type& type = *declared(each, {}, context); type.hasSubrange || type.needsProof)
      context.error(each.name.at, "a subrange or a refinement in the profile of a static "
                                  "parameter is not supported; put it on the node that is given");
}

void checkTemplate(const Node& node, const Context& context) {
  const Resolution& names = context.names();
  const std::string quoted = "'" + node.name.text.str() + "'";
  if (node.kind == Node::Function && context.effects->hasMemory &&
      context.checker.recursive.contains(&node))
    context.error(node.name.at, "function " + quoted + " is recursive, so it cannot have memory");
  if (node.isMain && !node.statics.empty())
    context.error(node.name.at, quoted + " has static parameters, so it cannot be the main node; " +
                                    "declare an instance, as in 'node main = " + node.name.text +
                                    "<<...>>;'");
  const Node* target = node.alias ? names.target(*node.alias) : &node;
  if (!names[names.of(node.name)].isUsed &&
      (context.effects->checks || context.effects->constrains) &&
      (!node.statics.empty() || !target) && (node.hasBody || node.alias))
    context.reporter().diagnostics.warning(
        node.name.at,
        "nothing calls " + quoted + ", and it " +
            (node.statics.empty() ? "declares no inputs and outputs" : "has static parameters") +
            ", so it is not verified");
}

} // namespace lusv::lustre::checking
