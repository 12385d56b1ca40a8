#include "frontend/lustre/lower/declarations.h"

#include "frontend/lustre/check/faults.h"
#include "frontend/lustre/limits.h"
#include "frontend/lustre/lower/clocks.h"
#include "frontend/lustre/lower/constraints.h"
#include "frontend/lustre/lower/contracts.h"
#include "frontend/lustre/lower/equality.h"
#include "frontend/lustre/lower/expressions.h"
#include "frontend/lustre/lower/recursion.h"
#include "frontend/lustre/lower/statements.h"
#include "frontend/lustre/lower/statics.h"
#include "frontend/lustre/lower/types.h"
#include "frontend/lustre/lower/unknowns.h"

#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre::lowering {
namespace {

using ir::Item;
using Kind = ir::Variable::Kind;

Term streams(Kind kind, const Variable& variable, ir::Role role, const Context& context) {
  const Shape& shape = *shapeOf(*variable.type, context);
  context.program.spend(shape.scalars, variable.name.at);
  if (context.node.node.variables.size() + shape.weight > 2 * limits::streams)
    context.reporter().overLimit(variable.name.at, "with arrays expanded, the number of streams",
                                 limits::streams);
  return context.node.streams(kind, shape,
                              {variable.name.text.str(), role, nullptr, nullptr, variable.name.at});
}

const Term& bind(const Variable& variable, Term term, const Context& context) {
  return context.scope->values[context.names().of(variable.name)] = std::move(term);
}

void settle(const Variable& constant, Context context) {
  const llvm::SaveAndRestore unbound(context.node.over, Value());
  context.isFunctional = context.isConstant = true;
  if (!constant.value) {
    const Term term =
        bind(constant, streams(Kind::Frozen, constant, ir::Role::Input, context), context);
    return context.state(
        {.kind = Item::Constraint,
         .condition = conforms(*term.shape, term, context.with(Polarity::Assumed), true),
         .location = constant.name.at});
  }
  const Shape* shape = constant.type ? shapeOf(*constant.type, context) : nullptr;
  const Term term = bind(constant, evaluate(*constant.value, context), context);
  if (!llvm::all_of(term.values, [&](Value value) { return context.program.isRigid(value); }))
    context.fail(constant.value->at, notConstant(constant.name.text));
  if (!shape)
    return;
  context.expect(*shape, term, constant.value->at);
  checkType(constant, {shape, term.values}, context);
}

/// That an unknown of an enum's type is one of its values.
void constrainEnums(const Variable& variable, const Term& term, Item::Applies applies,
                    const Context& context) {
  const Value holds = conforms(*unconstrained(*term.shape, context), term, context, true);
  if (!context.build().is(holds, true))
    context.node.add({.kind = Item::Constraint,
                      .condition = holds,
                      .location = variable.name.at,
                      .applies = applies});
}

std::vector<Term> declareInputs(const Instantiation& wanted, const Context& context) {
  ir::ModuleNode& made = context.node.node;
  std::vector<Term> inputs;
  const Term* given = wanted.constants.empty() ? nullptr : wanted.constants.data();
  for (const Variable& input : wanted.node->inputs) {
    Term term;
    if (input.isConstant && given) {
      term = {shapeOf(*input.type, context), given->values};
      context.expect(*term.shape, *given++, wanted.at);
    } else {
      term = streams(input.isConstant ? Kind::Frozen : Kind::Parameter, input, ir::Role::Input,
                     context);
    }
    for (const Value value : input.isConstant ? llvm::ArrayRef<Value>() : term.values) {
      context.module().edit(value).position = made.inputs.size();
      made.inputs.push_back(value);
    }
    inputs.push_back(bind(input, std::move(term), context));
  }
  return inputs;
}

/// The outputs of a function with no body are unknown functions of all that it is given. It sees
/// outside an array only if its guarantees do, which could not hold otherwise.
void applyUnknownFunctions(const Instantiation& wanted, llvm::ArrayRef<Term> inputs,
                           llvm::ArrayRef<Term> outputs, const Duties& duties,
                           const Context& context) {
  const Node& node = *wanted.node;
  std::vector<Value> arguments;
  std::vector<Value> roots;
  roots.reserve(duties.guarantees.size());
  for (const Item& guarantee : duties.guarantees)
    roots.push_back(guarantee.condition);
  const bool mayReadAny = takesAllRests(node.name.at, context) ||
                          (!context.node.node.instances.empty() && context.node.readsOutside != 0);
  const llvm::DenseSet<Value> read =
      context.node.readsOutside == 0 ? llvm::DenseSet<Value>()
                                     : readBy(roots, context.node.base.tick.id, context.module());
  std::vector<const Shape*> shapes;
  for (const Term& term : llvm::concat<const Term>(inputs, outputs))
    shapes.push_back(term.shape);
  std::string layouts, rests;
  for (const Term& term : inputs) {
    layouts += layout(*term.shape);
    identify(term, arguments, context);
    rests += addRests(term, mayReadAny ? nullptr : &read, arguments, context.module());
  }
  noteApplied(node.name.at, shapes, rests, context);
  layouts += rests;
  for (const Variable& constant : node.constantParameters) {
    const Term& term = lookUp(context.names().of(constant.name), context);
    layouts += layout(*term.shape);
    llvm::append_range(arguments, term.values);
  }
  for (const Shape* type : wanted.types)
    llvm::append_range(arguments, mentionedBy(*type, context));
  for (const auto [output, term] : llvm::zip(node.outputs, outputs)) {
    const std::string name =
        node.name.text.str() + (outputs.size() > 1 ? "." + output.name.text.str() : "");
    const Term result =
        unknownFunction(name, variantAt(output.name.at, context) + layouts + layout(*term.shape),
                        *term.shape, arguments, context);
    for (const auto [stream, value] : llvm::zip(term.values, result.values))
      context.node.define(stream, value, output.name.at);
  }
}

} // namespace

Instantiated lowerNode(const Instantiation& wanted, Instantiator& program, NodeBuilder& builder) {
  const Node& node = *wanted.node;
  ir::ModuleNode& made = builder.node;
  made.isRecursive = node.isRecursive && wanted.defines == ir::noNode;
  made.hasBody = node.hasBody && !made.isRecursive;
  made.isFunction = node.kind == Node::Function;
  made.hasContract = node.contract.has_value();
  made.isOpaque = node.isOpaque;
  made.isTransparent = node.isTransparent;
  Scope scope{&program.globals, std::to_string(made.id), &builder};
  for (const auto [parameter, type] : llvm::zip(node.typeParameters, wanted.types))
    scope.types[program.names.of(parameter)] = type;
  Context context{program, builder, &scope};
  const Effects& effects = program.checked.signatures.at(&node).effects;
  context.isFunctional =
      made.isFunction && !effects.leavesFree && !effects.hasMemory && !effects.chooses;
  if (wanted.statics)
    bindStatics(node, *wanted.statics, context);

  const std::vector<Term> inputs = declareInputs(wanted, context);
  std::vector<Term> outputs;
  for (const Variable& output : node.outputs) {
    outputs.push_back(declare(output, ir::Role::Output, context));
    llvm::append_range(made.outputs, outputs.back().values);
  }
  markClocks(node.inputs, context);
  markClocks(node.outputs, context);
  if (made.isRecursive)
    captureStatics(wanted, context);
  if (made.hasBody) {
    builder.setInBody(true);
    const auto recursion =
        node.isRecursive ? std::optional(enterRecursion(wanted, inputs, context)) : std::nullopt;
    const llvm::SaveAndRestore within(builder.recursion, recursion ? &*recursion : nullptr);
    lowerBody(node, context);
    builder.setInBody(false);
  }
  const bool isUnknownFunction = !made.hasBody && made.isFunction;

  Instantiated result{};
  Duties duties;
  const Context contractual = context.with(Polarity::Either);
  for (const auto [input, term] : llvm::zip(node.inputs, inputs)) {
    constrainEnums(input, term, Item::AsMain, context);
    duties.add(typeItem(Item::Assumption, input, term, contractual));
    result.inputs.push_back(unconstrained(*term.shape, context));
  }
  for (const auto [output, term] : llvm::zip(node.outputs, outputs)) {
    const bool isFree =
        !isUnknownFunction && !term.values.empty() && !builder.isDefined(term.values[0]);
    if (isFree || made.hasBody)
      constrainEnums(output, term, isFree ? Item::Always : Item::WithoutBody, context);
    else if (isUnknownFunction && node.contract)
      constrainEnums(output, term, Item::AsMain, context);
    duties.add(typeItem(Item::Guarantee, output, term, contractual));
    result.outputs.push_back(unconstrained(*term.shape, context));
  }
  if (node.contract)
    lowerContract(*node.contract, contractual, duties);
  if (isUnknownFunction && !made.isRecursive)
    applyUnknownFunctions(wanted, inputs, outputs, duties, context);
  for (Item& item : llvm::concat<Item>(duties.assumptions, duties.guarantees))
    builder.add(std::move(item));
  if (wanted.defines != ir::noNode)
    linkDefinition(made, program.module.nodes[wanted.defines]);
  return result;
}

void declareConstants(llvm::ArrayRef<Variable> variables, const Context& context) {
  for (const Variable& each : variables)
    if (each.isConstant)
      bind(each, {}, context);
}

void settleConstants(llvm::ArrayRef<Variable> variables, const Context& context) {
  for (const Variable& each : variables)
    if (each.isConstant)
      lookUp(context.names().of(each.name), context);
}

const Term& declare(const Variable& variable, ir::Role role, const Context& context) {
  return bind(variable, streams(Kind::Free, variable, role, context), context);
}

const Term& lookUp(DeclId id, const Context& context) {
  const Declaration& declared = context.names()[id];
  for (Scope* scope = context.scope; scope; scope = scope->parent) {
    const auto found = scope->values.find(id);
    if (found == scope->values.end())
      continue;
    const Term& term = found->second;
    if (!term.shape)
      settle(*declared.variable, {context.program, *scope->node, scope});
    return term;
  }
  context.fail(declared.name.at, "'" + declared.name.text + "' is needed before it is declared");
}

} // namespace lusv::lustre::lowering
