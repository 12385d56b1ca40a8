// Declarations: types, constants, nodes and contracts.
#include "frontend/lustre/check/check.h"

#include "frontend/lustre/check/calls.h"
#include "frontend/lustre/check/causality.h"
#include "frontend/lustre/check/expressions.h"
#include "frontend/lustre/check/statements.h"
#include "frontend/lustre/check/statics.h"
#include "frontend/lustre/check/written_types.h"

namespace lusv::lustre {
namespace checking {
namespace {

void typeDeclaration(DeclId id, const Context& context) {
  const TypeDeclaration& declaration = *context.names()[id].type;
  declareTypeParameters(declaration.parameters, context);
  Type type{.kind = Type::Abstract, .name = declaration.name.text};
  if (declaration.type)
    type = *typeOf(*declaration.type, context);
  if (declaration.type && declaration.type->kind == TypeExpr::Record)
    type.name = declaration.name.text;
  if (!declaration.parameters.empty())
    type.arguments.clear();
  for (const Name& name : declaration.parameters)
    type.arguments.push_back(context.checker.result.ofDeclarations[context.names().of(name)]);
  context.checker.result.ofDeclarations[id] = context.types().keep(std::move(type));
  context.effects->needsNode = false;
  context.checker.effectsOfTypes[id] = *context.effects;
}

/// Those of one scope. Its constants and conditions are checked once all have their types.
void declare(llvm::ArrayRef<llvm::ArrayRef<Variable>> groups, const Context& context) {
  std::vector<const TypeExpr*> later;
  Context declaring = context;
  declaring.later = &later;
  std::vector<DeclId> constants;
  for (const llvm::ArrayRef<Variable> group : groups) {
    for (const Variable& each : group) {
      const DeclId id = context.names().of(each.name);
      if (context.names()[id].kind == Declaration::Constant)
        constants.push_back(id);
      else
        context.checker.result.ofDeclarations[id] = typeOf(*each.type, declaring);
    }
  }
  for (const DeclId id : constants)
    constant(id, {}, context);
  for (const TypeExpr* refinement : later)
    checkRefinement(*refinement, context);
}

void contract(const Contract& contract, const Context& context) {
  std::vector<llvm::ArrayRef<Variable>> groups{contract.constants};
  for (const Contract::Ghosts& ghosts : contract.ghosts)
    groups.emplace_back(ghosts.variables);
  declare(groups, context);
  for (const Contract::Ghosts& ghosts : contract.ghosts) {
    std::vector<std::pair<DeclId, const Name*>> defined;
    defined.reserve(ghosts.variables.size());
    for (const Variable& each : ghosts.variables)
      defined.emplace_back(context.names().of(each.name), &each.name);
    checkEquation(defined, {}, *ghosts.value, ghosts.variables[0].name.at, context);
  }
  Context assumed = context;
  assumed.isAssumedNow = true;
  for (const Condition& item : contract.assumptions)
    checkCondition(*item.expr, assumed);
  for (const Condition& item : contract.guarantees)
    checkCondition(*item.expr, context);
  for (const Contract::Mode& mode : contract.modes)
    for (const Condition& item : llvm::concat<const Condition>(mode.requirements, mode.ensures))
      checkCondition(*item.expr, context);
  for (const Contract::Import& each : contract.imports)
    checkCall(*each.call, context);
}

/// Functions that call each other all need their types first.
void declareGroup(const Node& node, const Context& outer) {
  const auto group = outer.names().groups.lookup(&node);
  const DeclId own = outer.names().of(node.name);
  for (const DeclId id : !group                  ? llvm::ArrayRef(own)
                         : group->front() == own ? llvm::ArrayRef(*group)
                                                 : llvm::ArrayRef<DeclId>()) {
    const Node& member = *outer.names()[id].node;
    Effects effects{.constrains = true, .checks = true};
    const Context context{outer.checker, &effects, &member};
    declareTypeParameters(member.typeParameters, context);
    declare({member.inputs, member.outputs}, context);
    outer.checker.result.signatures[&member].effects = effects;
  }
  *outer.effects = outer.checker.result.signatures[&node].effects;
}

void measure(const Node& node, const Context& context) {
  const auto measures =
      node.contract ? llvm::ArrayRef(node.contract->measure) : llvm::ArrayRef<const Expr*>();
  if (measures.empty() && context.names().groups.contains(&node))
    context.error(node.name.at, "'" + node.name.text +
                                    "' is recursive, so its contract must say what 'decreases'");
  if (node.isRecursive && (context.effects->hasMemory || node.hasClockedInterface()))
    context.error(node.name.at, "'" + node.name.text +
                                    "' is recursive, so it can have neither memory nor a clock");
  for (const Expr* each : measures) {
    const Type* type = check(*each, context).type;
    if (!node.isRecursive)
      context.error(each->whole, "only a 'function rec' or a 'lemma' has 'decreases'");
    else if (type->kind != Type::Integer && type->kind != Type::Data)
      context.mismatch(each->whole, type,
                       "a measure is an integer or a datatype's value, not " + toString(*type));
  }
}

void node(const Node& node, const Context& context) {
  if (node.isRecursive)
    declareGroup(node, context);
  if (node.isBroken && !node.hasSignature)
    return;
  ir::Diagnostics& diagnostics = context.reporter().diagnostics;
  const size_t errorsBefore = diagnostics.errorCount();
  if (!node.isRecursive)
    declareTypeParameters(node.typeParameters, context);
  declare(llvm::ArrayRef<Variable>(node.constantParameters), context);
  for (const Node& parameter : node.nodeParameters) {
    declare({parameter.inputs, parameter.outputs}, context);
    checkNodeParameter(parameter, context);
  }
  if (!node.isRecursive)
    declare({node.inputs, node.outputs}, context);
  if (node.isBroken)
    return;
  if (node.alias) {
    context.cause(checkCallee(*node.alias, context), node.alias->at, node.alias->text, true);
  } else if (node.hasBody) {
    declare(llvm::ArrayRef<Variable>(node.locals), context);
    checkBody(node, context);
  } else if (node.kind != Node::ContractNode) {
    const bool isStateful = node.kind == Node::Stateful;
    *context.effects |= {.hasMemory = isStateful,
                         .constrains = true,
                         .needsNode = isStateful,
                         .isCongruent = !isStateful};
  }
  if (node.contract)
    contract(*node.contract, context);
  measure(node, context);
  // Its outputs follow from its inputs, so such a contract could only restrict the inputs.
  if (node.kind == Node::Function && !node.hasBody && !node.alias &&
      diagnostics.errorCount() == errorsBefore &&
      (context.effects->hasMemory || context.effects->chooses))
    diagnostics.error(node.name.at, "function '" + node.name.text +
                                        "' has no body, so its types and its contract can have "
                                        "neither memory nor an 'any'; make it a node");
  context.effects->constrains |= node.contract.has_value();
  context.effects->needsNode &= node.kind != Node::Function;
  if (!node.modal.empty() && context.names()[context.names().of(node.name)].isUsed)
    diagnostics.warning(node.modal[0].at, "a modal property is checked only where its node is the "
                                          "main node; add --modular or --node " +
                                              node.name.text);
  checkTemplate(node, context);
  Signature signature{*context.effects};
  if (diagnostics.errorCount() == errorsBefore)
    signature.dependencies = checkCausality(node, context);
  context.checker.result.signatures[&node] = std::move(signature);
}

/// Finds the subranges that need no proof, and says how the other dialect reads them.
void settleRanges(Checker& checker) {
  for (const auto [declared, type] :
       llvm::zip(checker.names.declarations, checker.result.ofDeclarations)) {
    if (!declared.variable || !type->hasSubrange || type->needsProof)
      continue;
    if (declared.kind == Declaration::Defined)
      checker.reporter.note(Difference::Subranges, declared.name.at);
    if (checker.reporter.followsJKind(Difference::Subranges) && !type->isGeneric &&
        !checker.isIncomplete && !checker.mayLeaveRange.contains(declared.variable) &&
        !checker.result.free.contains(declared.variable))
      checker.result.inRange.insert(declared.variable);
  }
}

} // namespace
} // namespace checking

std::unique_ptr<Checked> check(const Ast& ast, const Resolution& names, const Options& options,
                               Reporter& reporter) {
  auto result = std::make_unique<Checked>(options);
  result->ofDeclarations.resize(names.declarations.size(), result->types.unknown);
  result->ofExprs.resize(ast.exprCount, result->types.unknown);
  result->mayBeConstant.resize(ast.exprCount);
  checking::Checker checker{ast, names, options, reporter, *result, result->types};
  for (const DeclId id : names.order) {
    Effects effects;
    const checking::Context context{checker, &effects, names[id].node};
    if (names[id].node)
      checking::node(*names[id].node, context);
    else if (names[id].type)
      checking::typeDeclaration(id, context);
    else if (!checker.constants.contains(id))
      checking::constant(id, {}, context);
  }
  checking::settleRanges(checker);
  return result;
}

} // namespace lusv::lustre
