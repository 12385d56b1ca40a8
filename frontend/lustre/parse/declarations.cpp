// Types, constants, the headings of nodes, and contracts.
#include "frontend/lustre/parse/builder.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::lustre {

void Builder::variables(P::GroupContext* context, std::vector<Variable>& into) {
  const TypeExpr* base = type(context->type());
  // Each of ANTLR's accessors scans all the children.
  P::ExpressionContext* test = context->expression();
  for (P::DeclaredContext* declared : context->declared()) {
    const Name own = name(declared);
    into.push_back({own, test ? &refined(base, own, test) : base, context->isConstant != nullptr});
  }
}

std::vector<Variable> Builder::variables(P::GroupsContext* context) {
  std::vector<Variable> result;
  if (context)
    for (P::GroupContext* group : context->group())
      variables(group, result);
  return result;
}

void Builder::split(P::GroupsContext* context, llvm::ArrayRef<Name>& names,
                    llvm::ArrayRef<const TypeExpr*>& types) {
  const std::vector<Variable> all = variables(context);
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
  } else if (kind != "assumption_vars") { // Which only steers Kind 2's search for assumptions.
    (kind == "assume" ? into.assumptions : into.guarantees)
        .push_back(condition(context->String(), context->expression()));
  }
}

void Builder::heading(P::HeadingContext* context, Node& node) {
  node.name = name(context->declared());
  if (context->visibility)
    (at(context->visibility).text() == "opaque" ? node.isOpaque : node.isTransparent) = true;
  if (context->typeParameters())
    node.typeParameters = names(context->typeParameters()->name());
  node.inputs = variables(context->inputs);
  node.outputs = variables(context->outputs);
}

} // namespace lusv::lustre
