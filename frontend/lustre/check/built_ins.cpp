#include "frontend/lustre/check/built_ins.h"

#include "frontend/lustre/check/expressions.h"
#include "frontend/lustre/check/statics.h"

namespace lusv::lustre::checking {
namespace {

Size integerAt(const Expr& argument, const Bindings& outer, const Context& context) {
  const Typed value = staticValue(argument, outer, context);
  context.expect(*context.types().integer, *value.type, argument.at, "this");
  return value.value;
}

Typed iterator(const Expr& callee, const Expr& site, llvm::ArrayRef<Typed> arguments,
               const Bindings& outer, const Context& context) {
  Types& types = context.types();
  const BuiltIn form = context.names().builtIn(callee);
  const Expr& iterated = callee[0][0];
  const Size size = integerAt(callee[1], outer, context);
  if (size.known && *size.known < (form == BuiltIn::Red ? 0 : 1))
    return context.error(callee[1].at, noIterations);
  const size_t carried = form == BuiltIn::Map ? 0 : 1;
  if (arguments.size() < carried || (form == BuiltIn::Fill && arguments.size() > 1))
    return context.error(site.at,
                         "'" + callee.text + "' takes a first value" +
                             (form == BuiltIn::Fill ? ", and no other" : ", and then arrays"));
  std::vector<Typed> elements(arguments.take_front(carried));
  for (const Typed& array : arguments.drop_front(carried)) {
    const bool isArray = array.type->kind == Type::Array;
    const Type* element = isArray ? array.type->parts[0] : types.unknown;
    if (!context.expect(*types.arrayOf(isArray ? element : array.type, size), *array.type, site.at,
                        "an argument of '" + callee.text + "'"))
      return context.unknown();
    elements.push_back({element, array.mayBeConstant});
  }
  const Type* results = applyCallee(iterated, iterated, elements, outer, context).type;
  if (results->kind == Type::Unknown && iterated.kind != Expr::Operation)
    return context.unknown();
  std::vector<const Type*> outputs =
      results->kind == Type::List ? results->parts : std::vector{results};
  if (outputs.size() < carried || (form == BuiltIn::Red && outputs.size() > 1))
    return context.error(iterated.at, "'" + callee.text + "' needs a node with " +
                                          (form == BuiltIn::Red ? "one output" : "an output"));
  if (carried != 0 && context.expect(*elements[0].type, *outputs[0], iterated.at,
                                     "like its first input, the first output"))
    outputs[0] = types.join(outputs[0], elements[0].type);
  for (const Type*& output : llvm::drop_begin(outputs, carried))
    output = types.arrayOf(output, size);
  return {types.list(outputs)};
}

Typed condact(const Expr& callee, const Expr& site, llvm::ArrayRef<Typed> arguments,
              const Bindings& outer, const Context& context) {
  if (arguments.empty())
    return context.error(site.at, "'condact' takes a clock, and then the node's inputs");
  context.expect(*context.types().boolean, *arguments[0].type, site.at, "the clock of 'condact'");
  Typed results = applyCallee(callee[0][0], callee[0][0], arguments.drop_front(), outer, context);
  const Type* defaults = staticValue(callee[1], outer, context).type;
  if (!context.expect(*results.type, *defaults, callee[1].at, "like the outputs, the defaults"))
    return results;
  return {context.types().join(results.type, defaults)};
}

} // namespace

Typed applyBuiltIn(const Expr& callee, const Expr& site, llvm::ArrayRef<Typed> arguments,
                   const Bindings& outer, const Context& context) {
  Types& types = context.types();
  switch (context.names().builtIn(callee)) {
  case BuiltIn::Current: return context.unknown();
  case BuiltIn::AtMostOne:
  case BuiltIn::Nor:
    for (const Typed& argument : arguments)
      context.expect(*types.boolean, *argument.type, site.at,
                     "each operand of '" + callee.text + "'");
    return {types.boolean};
  case BuiltIn::BoolRed: {
    integerAt(callee[0], outer, context);
    integerAt(callee[1], outer, context);
    const Type* wanted = types.arrayOf(types.boolean, integerAt(callee[2], outer, context));
    if (arguments.size() != 1)
      return context.error(site.at, "'boolred' takes one array");
    context.expect(*wanted, *arguments[0].type, site.at, "the argument of 'boolred'");
    return {types.boolean};
  }
  case BuiltIn::Condact: return condact(callee, site, arguments, outer, context);
  default: return iterator(callee, site, arguments, outer, context);
  }
}

Typed checkCurrent(const Expr& expr, const Context& context) {
  context.cause({.hasMemory = true, .needsNode = true}, expr.at, "current");
  context.noteClock(expr);
  if (expr.operands.empty() || !expr.types.empty())
    return context.error(expr.at, "'current' takes a sampled value, and nothing else");
  Context inner = context;
  inner.isGuarded = false;
  std::vector<const Type*> parts;
  for (const Typed& each : spread(expr.operands, inner))
    parts.push_back(context.types().unconstrained(each.type));
  context.reporter().diagnostics.warning(
      expr.at, "'current' has no value before the first sample. To give it one, use 'merge'");
  return {context.types().list(parts)};
}

Typed checkPower(const Expr& expr, const Context& context) {
  const Typed base = check(expr[0], context);
  const Typed exponent = check(expr[1], context);
  if (exponent.type->kind != Type::Integer || !exponent.mayBeConstant)
    context.mismatch(expr[1].at, exponent.type, variableInteger);
  return {applyCallee(expr[2], expr, {base, base}, {}, context).type, base.mayBeConstant};
}

} // namespace lusv::lustre::checking
