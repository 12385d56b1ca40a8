#include "frontend/lustre/lower/statics.h"

#include "frontend/lustre/check/faults.h"
#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/built_ins.h"
#include "frontend/lustre/lower/calls.h"
#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/numbers.h"
#include "frontend/lustre/lower/types.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre::lowering {
namespace {

/// A static argument is worked out once, so all its faults count.
Context statically(const Context& context) {
  Context result = context.observed().stored(context.isActive());
  result.isFunctional = result.isConstant = true;
  result.marksDecisions = false;
  return result;
}

size_t sizeAt(const Expr& argument, const Callee& callee, const Context& context) {
  const mpz_class size = constantInteger(argument[0], context);
  const size_t copies = callee.callees.empty() ? 1 : callee.callees[0]->copies;
  if (size < (callee.builtIn == BuiltIn::Red || callee.builtIn == BuiltIn::BoolRed ? 0 : 1))
    context.fail(argument.at,
                 callee.builtIn == BuiltIn::BoolRed ? "this cannot be negative" : noIterations);
  if (size * std::max<size_t>(copies, 1) > limits::scalars)
    context.reporter().overLimit(argument.at, "the number of iterations here", limits::scalars);
  return size.get_ui();
}

/// Adds one static argument, and gives what identifies it and how it is shown.
std::pair<std::string, std::string> add(StaticKind kind, const Expr& argument, Callee& callee,
                                        const Context& context) {
  if (kind == StaticKind::Type) {
    const Shape& shape = *callee.types.emplace_back(shapeOf(*argument.types[0], context));
    return {identity(shape), toString(shape)};
  }
  if (kind == StaticKind::Node) {
    const Callee& inner = *callee.callees.emplace_back(calleeOf(argument[0], context));
    callee.copies = callee.node ? 1 : inner.copies;
    return {std::to_string(inner.number), inner.name.str()};
  }
  if (!callee.node && callee.builtIn != BuiltIn::Condact) {
    const size_t size = callee.sizes.emplace_back(sizeAt(argument, callee, context));
    callee.copies *= callee.callees.empty() ? 1 : size;
    return {std::to_string(size), std::to_string(size)};
  }
  const Term& term = callee.constants.emplace_back(evaluate(argument[0], context));
  std::string key = identity(*term.shape);
  for (const Value value : term.values) {
    if (!context.program.isRigid(value))
      context.fail(argument.at, "a static argument must be the same at all steps");
    key += " " + std::to_string(value.id);
  }
  const ir::Scalar* known =
      term.shape->isScalar() ? context.module().constant(term.values[0]) : nullptr;
  return {key, known ? ir::display(*known, term.shape->described.get()) : "_"};
}

} // namespace

CalleeRef calleeOf(const Expr& written, const Context& outer) {
  Instantiator& program = outer.program;
  const Nesting nesting(program.depth, program.reporter, written.at);
  program.spend(10, written.at);
  const DeclId id = program.names.of(written);
  for (const Scope* scope = outer.scope; scope; scope = scope->parent)
    if (const auto given = scope->callees.find(id); given != scope->callees.end())
      return given->second;

  const Context context = statically(outer);
  Callee callee{program.names.callee(written), written.kind == Expr::Operation ? &written : nullptr,
                program.names.builtIn(written)};
  callee.name = written.text;
  std::string key =
      callee.operation ? "operation " + std::to_string(written.id) : std::to_string(id);
  llvm::ListSeparator comma;
  for (const auto [kind, argument] : llvm::zip(program.names.statics(written), written.statics())) {
    const auto [own, shown] = add(kind, *argument, callee, context);
    // A recursion can make a type larger each time.
    program.spend(own.size() > 1000 ? 10 * own.size() : 0, argument->at);
    key += ";" + own;
    callee.variant += llvm::StringRef(comma).str() + shown;
  }
  callee.number = program.number(key);
  if (!callee.node || !callee.node->alias)
    return std::make_shared<Callee>(std::move(callee));

  Scope& scope = program.newScope("alias " + std::to_string(callee.number));
  for (const auto [parameter, type] : llvm::zip(callee.node->typeParameters, callee.types))
    scope.types[program.names.of(parameter)] = type;
  bindStatics(*callee.node, callee, context.in(scope));
  return calleeOf(*callee.node->alias, context.in(scope));
}

void bindStatics(const Node& node, const Callee& given, const Context& context) {
  for (const auto [parameter, term] : llvm::zip(node.constantParameters, given.constants)) {
    const Term typed{shapeOf(*parameter.type, context), term.values};
    context.expect(*typed.shape, term, parameter.name.at);
    context.scope->values[context.names().of(parameter.name)] = typed;
    checkType(parameter, typed, context);
  }
  for (const auto [parameter, callee] : llvm::zip(node.nodeParameters, given.callees))
    context.scope->callees[context.names().of(parameter.name)] = callee;
}

Term apply(const Callee& callee, llvm::ArrayRef<Term> arguments, const ir::Span& at,
           const Context& context) {
  const Nesting nesting(context.program.depth, context.reporter(), at);
  if (callee.builtIn != BuiltIn::None)
    return applyBuiltIn(callee, arguments, at, context);
  if (const Expr* operation = callee.operation) {
    context.require(arguments.size() == operation->names.size(), at, {});
    Scope scope{context.scope};
    for (const auto [name, argument] : llvm::zip(operation->names, arguments))
      scope.values[context.names().of(name)] = argument;
    Context inner = context.in(scope).neutral();
    inner.marksDecisions = false;
    inner.decision = nullptr;
    return evaluate((*operation)[0], inner);
  }
  const Node& node = *callee.node;
  context.require(arguments.size() == node.inputs.size(), at, {});
  Instantiation wanted{.node = &node, .types = callee.types, .at = at, .statics = &callee};
  if (node.statics.empty()) {
    std::vector<std::pair<const TypeExpr*, const Shape*>> actuals;
    for (const auto [input, argument] : llvm::zip(node.inputs, arguments))
      actuals.emplace_back(input.type, argument.shape);
    wanted = {&node, typeArguments(node.typeParameters, {}, actuals, at, context), {}, at};
  }
  return addInstance(std::move(wanted), arguments, std::vector(arguments.size(), at), context);
}

Term with(const Expr& expr, const Context& context) {
  const Value test = condition(expr[0], statically(context));
  if (!context.module().constant(test))
    context.fail(expr[0].whole, variableWith);
  return evaluate(expr[context.build().is(test, true) ? 1 : 2], context);
}

} // namespace lusv::lustre::lowering
