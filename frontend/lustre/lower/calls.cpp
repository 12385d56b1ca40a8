// Inlines calls. An imported node, or one that gives way to its contract, gets unknown outputs.
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

/// Evaluates the arguments in `given`, and binds the node's type parameters in `scope`.
std::vector<Term> Lowering::bindArguments(const Node& node, const Expr& call,
                                          const Context& context, const Context& given,
                                          Scope& scope) {
  std::vector<Term> arguments = spread(call.operands, given);
  std::vector<Variable> formals = node.inputs;
  if (node.kind == Node::ContractNode)
    llvm::append_range(formals, node.outputs);
  if (arguments.size() != formals.size()) {
    reporter_.diagnostics.error(call.at, "'" + call.text + "' takes " +
                                             llvm::Twine(formals.size()) + " value(s), not " +
                                             llvm::Twine(arguments.size()));
    reporter_.diagnostics.attachNote(node.name.at, "it is declared here");
    throw Abandon();
  }
  std::vector<const Type*> types(node.typeParameters.size());
  if (!types.empty())
    for (const auto [formal, argument] : llvm::zip(formals, arguments))
      infer(*formal.type, *argument.type, node.typeParameters, types);
  types = typeArguments({call.text, call.at}, node.typeParameters, call.types, types, context);
  for (const auto [parameter, type] : llvm::zip(node.typeParameters, types))
    scope.types[parameter.text] = type;
  return arguments;
}

Term Lowering::call(const Expr& expr, const Context& context, const Context& callee) {
  const Node* node = module_.node(expr.text);
  if (!node && expr.text == "floor" && expr.operands.size() == 1)
    return cast(expr, *int_, context.neutral());
  if (!node)
    fail(expr.at, "unknown node '" + expr.text + "'");
  const bool hasMemory = module_.hasMemory(*node);
  if (!module_.isPure(*node))
    refuseInChoice("'" + expr.text + "', which has memory or an 'any'", expr.at, context);
  Context given = context.observed();
  if (hasMemory) {
    given.path = base_.tick;
    given.excused = false;
  }

  Instance own;
  Scope scope{&globals_, &own};
  const std::vector<Term> arguments = bindArguments(*node, expr, context, given, scope);
  std::vector<Value> key;
  for (const Term& argument : arguments)
    llvm::append_range(key, argument.values);
  const bool merges = isJKind() && node->typeParameters.empty() && callee.active == base_.tick &&
                      given.path == base_.tick;
  if (const auto found = mergedCalls_.find({node, callee.clock, key});
      merges && found != mergedCalls_.end())
    return found->second;

  Instance& caller = context.instance();
  own.call =
      std::make_shared<ir::Call>(caller.call, expr.text.str(),
                                 expr.text.str() + "~" + std::to_string(caller.calls[expr.text]++));
  own.path = caller.qualify(own.call->name);
  Term results =
      instance(*node, arguments, &expr, {&scope, callee.clock, callee.active, given.path});
  if (merges)
    mergedCalls_[{node, callee.clock, key}] = results;
  return results;
}

/// With no argument, it is an input of the main node.
Term Lowering::input(const Variable& variable, const Term* argument, const ir::Location& at,
                     const Context& context) {
  const Type& type = *resolve(*variable.type, context);
  const Instance& owner = context.instance();
  const ir::Stream stream{owner.qualify(variable.name.text),
                          argument ? ir::Role::Local : ir::Role::Input, owner.call, nullptr,
                          variable.name.at};
  if (!argument)
    return streams(type, stream, [&](ir::Type scalar, ir::Stream each) {
      return variable.isConstant ? net_.frozen(scalar, std::move(each))
                                 : net_.draft.addInput(scalar, std::move(each));
    });
  expect(type, *argument, at, "input '" + variable.name.text + "'");
  checkRanges({&type}, *argument, at);
  if (variable.isConstant) {
    if (!llvm::all_of(argument->values, [&](Value value) { return net_.isRigid(value); }))
      fail(at, "input '" + variable.name.text + "' is 'const', so it needs a constant");
    return {&type, argument->values};
  }
  const auto* next = argument->values.begin();
  return streams(type, stream, [&](ir::Type scalar, ir::Stream each) {
    each.isParameter = true;
    const Value wire = net_.declare(scalar, std::move(each));
    net_.define(wire, *next++, at);
    return wire;
  });
}

bool Lowering::isAbstracted(const Node& node) {
  if (!node.hasBody) {
    if (node.contract)
      result_.imported.insert(node.name.text.str());
    return true;
  }
  const bool abstracted = precision_.compositional && node.contract && !node.isTransparent &&
                          (node.isOpaque || !precision_.refined);
  if (abstracted)
    result_.abstracted.insert(node.name.text.str());
  return abstracted;
}

/// Lowers the node in the context's scope, and gives its outputs. `call` is null for the main node.
Term Lowering::instance(const Node& node, llvm::ArrayRef<Term> arguments, const Expr* call,
                        const Context& context) {
  Scope& interface = *context.scope;
  const bool isAbstract = call ? isAbstracted(node) : !node.hasBody;
  Duties duties{context.with(call ? Polarity::Checked : Polarity::Assumed),
                isAbstract ? context.with(Polarity::Assumed) : context.deciding(Polarity::Checked)};
  std::vector<Term> inputs, outputs;
  bool isSound = true;
  for (const auto [i, variable] : llvm::enumerate(node.inputs)) {
    Binding binding{Binding::Broken};
    isSound &= attempt([&] {
      const bool oneEach = call && call->operands.size() == arguments.size();
      binding = {Binding::Given, input(variable, call ? &arguments[i] : nullptr,
                                       oneEach ? (*call)[i].at
                                       : call  ? call->at
                                               : variable.name.at,
                                       context)};
    });
    inputs.push_back(bind(interface, variable.name, binding).term);
  }
  for (const Variable& variable : node.outputs) {
    Binding binding{Binding::Broken};
    isSound &= attempt([&] {
      binding = {Binding::Defined,
                 declare(variable, call ? ir::Role::Local : ir::Role::Output, context)};
    });
    outputs.push_back(bind(interface, variable.name, binding).term);
  }

  if (!isAbstract)
    body(node, context);
  if (!isSound)
    throw Abandon();
  for (const auto [variable, term] : llvm::zip(node.inputs, inputs)) {
    if (!call)
      assume(conforms(*unconstrained(*term.type), term, context, true), variable.name.at, context);
    requireType(variable, *term.type, term, duties.ofCaller, duties.assumptions);
  }
  const bool isUnknownFunction =
      isAbstract && node.kind == Node::Function && !module_.hasFreeValue(node);
  std::vector<Value> given;
  if (isUnknownFunction)
    for (const Term& term : inputs)
      identify(term, given, context);
  for (const auto [variable, term] : llvm::zip(node.outputs, outputs)) {
    // An abstract node's outputs stay undefined, which makes them inputs.
    if (isUnknownFunction) {
      const std::string name =
          node.name.text.str() + (node.outputs.size() > 1 ? "." + variable.name.text.str() : "");
      const Term result = unknownFunction({name, node.name.at}, *term.type, given, context);
      for (const auto [stream, value] : llvm::zip(term.values, result.values))
        net_.define(stream, value, variable.name.at);
    } else if (!term.values.empty() && !net_.definition(term.values[0])) {
      net_.assume(conforms(*unconstrained(*term.type), term, context, true), variable.name.at);
    }
    requireType(variable, *term.type, term, duties.ofBody, duties.guarantees);
  }
  if (node.contract)
    contract(*node.contract, context, duties);
  discharge(node, duties, isAbstract, context);
  // The outputs' constraints speak of this scope, which ends here.
  for (Term& term : outputs)
    term.type = unconstrained(*term.type);
  return list(outputs, Type::List, node.name.at);
}

} // namespace lusv::lustre
