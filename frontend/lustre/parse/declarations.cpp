// Types, constants, the headings of nodes, and contracts.
#include "frontend/lustre/parse/builder.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::lustre {

void Builder::variables(P::GroupContext* context, std::vector<Variable>& into) {
  const TypeExpr* base = type(context->type());
  // Each of ANTLR's accessors scans all the children.
  P::ExpressionContext* test = context->expression();
  for (P::InfixContext* sign : test ? test->infix() : std::vector<P::InfixContext*>())
    if (at(sign).text() == "when")
      reporter_.fail(at(sign), "a clock comes before the '|', as in 'x: int when c | x > 0'");
  const size_t first = into.size();
  for (P::DeclaredContext* declared : context->declared()) {
    const Name own = name(declared);
    into.push_back({own, test ? &refined(base, own, test) : base, context->isConstant != nullptr});
  }
  sample(context->sampling(), llvm::MutableArrayRef(into).drop_front(first));
}

void Builder::variables(P::EntryContext* context, std::vector<Variable>& into) {
  const size_t first = into.size();
  for (P::GroupContext* group : context->group())
    variables(group, into);
  sample(context->sampling(), llvm::MutableArrayRef(into).drop_front(first));
}

void Builder::sample(P::SamplingContext* context, llvm::MutableArrayRef<Variable> variables) {
  if (!context)
    return;
  hasClocks_ = true;
  const Expr* clock = primary(context->primary());
  if (context->negation) {
    Expr& negated =
        make(Expr::Unary, at(context->negation), join(at(context->negation), at(context)), clock);
    negated.op = Operator::Not;
    clock = &negated;
  }
  for (Variable& each : variables) {
    if (each.clock || each.isConstant)
      reporter_.fail(at(context), "'" + each.name.text +
                                      (each.clock ? "' already has a clock"
                                                  : "' is a constant, so it has no clock"));
    each.clock = clock;
  }
}

void Builder::refuseClocks(llvm::ArrayRef<Variable> variables) const {
  for (const Variable& each : variables)
    if (each.clock)
      reporter_.fail(each.clock->whole, "only a node's own streams can have a clock");
}

std::vector<Variable> Builder::variables(P::GroupsContext* context) {
  std::vector<Variable> result;
  if (context)
    for (P::EntryContext* entry : context->entry())
      variables(entry, result);
  return result;
}

void Builder::split(llvm::ArrayRef<Variable> all, llvm::ArrayRef<Name>& names,
                    llvm::ArrayRef<const TypeExpr*>& types) {
  refuseClocks(all);
  names = keep(llvm::map_to_vector<4>(all, [](const Variable& each) { return each.name; }));
  types = keep(llvm::map_to_vector<4>(all, [](const Variable& each) { return each.type; }));
}

void Builder::declare(P::TypeDeclarationContext* context, std::vector<TypeDeclaration>& into) {
  std::vector<Name> parameters;
  if (context->typeParameters())
    parameters = names(context->typeParameters()->name());
  const TypeExpr* definition = context->type() ? type(context->type()) : nullptr;
  for (const Name& each : names(context->name()))
    into.push_back({each, parameters, definition});
}

void Builder::declare(P::ConstantContext* context, std::vector<Variable>& into) {
  if (!context->type() && !context->value)
    reporter_.fail(at(context->start), "a constant needs a type or a value");
  const TypeExpr* base = context->type() ? type(context->type()) : nullptr;
  const Expr* value = context->value ? expression(context->value) : nullptr;
  for (P::DeclaredContext* declared : context->declared()) {
    const Name own = name(declared);
    into.push_back(
        {own, context->predicate ? &refined(base, own, context->predicate) : base, true, value});
  }
}

void Builder::item(P::ItemContext* context, Contract& into) {
  const llvm::StringRef kind = at(context->kind).text();
  if (kind == "const") {
    declare(context->constant(), into.constants);
  } else if (kind == "var") {
    Contract::Ghosts ghosts{{}, expression(context->expression())};
    for (P::GroupContext* group : context->group())
      variables(group, ghosts.variables);
    into.ghosts.push_back(std::move(ghosts));
  } else if (kind == "mode") {
    Contract::Mode mode{name(context->name(0))};
    for (P::ClauseContext* clause : context->clause())
      (at(clause->kind).text() == "require" ? mode.requirements : mode.ensures)
          .push_back(condition(clause->String(), clause->expression()));
    into.modes.push_back(std::move(mode));
  } else if (kind == "import") {
    const Name contract = name(context->declared());
    Expr& imported = make(Expr::Call, contract.at, at(context));
    imported.text = contract.text;
    Exprs operands = list(context->inputs);
    operands.append(list(context->results));
    imported.operands = keep(operands);
    imported.types = keep(typeArguments(context->typeArguments()));
    into.imports.push_back({&imported});
  } else if (kind == "decreases") {
    if (!into.measure.empty())
      reporter_.fail(at(context->kind),
                     "a contract has one 'decreases'; list several measures with commas");
    llvm::append_range(into.measure, list(context->list(0)));
  } else if (kind != "assumption_vars") { // Which only steers Kind 2's search for assumptions.
    (kind == "assume" ? into.assumptions : into.guarantees)
        .emplace_back(condition(context->String(), context->expression()))
        .isWeak = context->weakly != nullptr;
  }
}

void Builder::profile(P::ProfileContext* context, Node& node) {
  node.outline.profile = at(context);
  node.inputs = variables(context->inputs);
  node.outputs = variables(context->outputs);
}

void Builder::heading(P::HeadingContext* context, Node& node) {
  hasClocks_ = hasSelections_ = false;
  looseSamples_.clear();
  node.name = name(context->declared());
  if (context->visibility)
    (at(context->visibility).text() == "opaque" ? node.isOpaque : node.isTransparent) = true;
  if (context->typeParameters())
    node.typeParameters = names(context->typeParameters()->name());
  if (node.kind == Node::ContractNode && (context->staticParameters() || context->callee()))
    reporter_.fail(node.name.at, "a contract can neither have static parameters nor be an alias");
  node.isRecursive = context->recursive != nullptr || at(context->kind).text() == "lemma";
  if (node.isRecursive &&
      (node.kind != Node::Function || context->staticParameters() || context->callee()))
    reporter_.fail(node.name.at, "only a function with no static parameters can be 'rec'");
  if (!context->profile())
    node.inputs = variables(context->groups());
  if (context->staticParameters())
    staticParameters(context->staticParameters(), node);
  if (context->profile())
    profile(context->profile(), node);
  if (context->callee())
    alias(context->callee(), context->profile() != nullptr, node);
}

void Builder::finish(Node& node) {
  node.hasClocks = hasClocks_;
  if (hasClocks_)
    tightenBranches();
  if (hasSelections_)
    settleTargets(node);
}

} // namespace lusv::lustre
