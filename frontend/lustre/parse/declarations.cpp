// Types, constants, nodes and contracts.
#include "frontend/lustre/parse/builder.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre {

Name Builder::name(antlr4::ParserRuleContext* context) const {
  Name result{context->getText(), at(context->getStart())};
  result.at.length = result.text.size();
  return result;
}

std::vector<Name> Builder::names(const std::vector<P::NameContext*>& contexts) const {
  std::vector<Name> result;
  result.reserve(contexts.size());
  for (P::NameContext* context : contexts)
    result.push_back(name(context));
  return result;
}

std::string Builder::written(antlr4::ParserRuleContext* context) {
  const antlr4::Token* start = context->getStart();
  const std::string text = start->getInputStream()->getText(
      antlr4::misc::Interval(start->getStartIndex(), context->getStop()->getStopIndex()));
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  return llvm::join(words, " ");
}

const TypeExpr* Builder::namedType(const Name& name, P::TypeListContext* arguments) {
  TypeExpr& result = ast_.typeExprs.emplace_back(TypeExpr::Named, name.at, name.text, name.text);
  if (!arguments)
    return &result;
  result.written += "<" + written(arguments) + ">";
  if (auto* width = arguments->Integer())
    result.first = &make(Expr::Integer, width->getSymbol());
  for (P::TypeContext* argument : arguments->type())
    result.parts.push_back(type(argument));
  return &result;
}

const TypeExpr* Builder::refined(const TypeExpr* base, const Name& binder,
                                 P::ExpressionContext* test) {
  if (!test)
    return base;
  TypeExpr& result = ast_.typeExprs.emplace_back(TypeExpr::Refinement, base->at);
  result.written = base->written + " | " + written(test);
  result.name = binder.text;
  result.parts = {base};
  result.first = expression(test);
  return &result;
}

TypeExpr& Builder::baseType(P::BaseTypeContext* context) {
  TypeExpr& result = ast_.typeExprs.emplace_back(TypeExpr::Named, at(context->getStart()));
  const std::string kind = context->kind ? context->kind->getText() : "";
  if (kind.empty()) {
    result = *namedType(name(context->name(0)), context->typeList());
  } else if (kind == "subrange") {
    const auto limit = [&](P::LimitContext* end) {
      return end->expression() ? expression(end->expression()) : nullptr;
    };
    result.kind = TypeExpr::Subrange;
    result.first = limit(context->low);
    result.second = limit(context->high);
  } else if (kind == "enum") {
    result.kind = TypeExpr::Enum;
    result.names = names(context->name());
    ast_.enums.push_back(&result);
  } else if (kind == "{") {
    result.kind = TypeExpr::Record;
    for (const Variable& field : variables(context->groups())) {
      result.names.push_back(field.name);
      result.parts.push_back(field.type);
    }
  } else if (kind == "[") {
    result.kind = TypeExpr::Tuple;
    for (P::TypeContext* part : context->type())
      result.parts.push_back(type(part));
  } else if (kind == "subtype") {
    std::vector<Variable> bound;
    variables(context->group(), bound);
    if (bound.size() != 1 || !context->group()->expression())
      reporter_.fail(result.at, "a subtype is written 'subtype { x: type | condition }'");
    result = *bound[0].type;
  } else if (kind == "history") {
    result.kind = TypeExpr::History;
    result.first = expression(context->expression());
  } else {
    result.name = kind;
  }
  result.written = context->children.size() == 1 ? result.name : written(context);
  return result;
}

const TypeExpr* Builder::type(P::TypeContext* context) {
  const TypeExpr* result = &baseType(context->baseType());
  for (P::DimensionContext* dimension : context->dimension()) {
    TypeExpr& array = ast_.typeExprs.emplace_back(TypeExpr::Array, at(dimension->getStart()));
    if (result->written.size() < 200)
      array.written = result->written + written(dimension);
    array.parts = {result};
    array.first =
        dimension->expression()
            ? expression(dimension->expression())
            : &make(dimension->name() ? Expr::Variable : Expr::Integer, dimension->getStop());
    result = &array;
  }
  return result;
}

void Builder::variables(P::GroupContext* context, std::vector<Variable>& into) {
  const TypeExpr* base = type(context->type());
  // Each of ANTLR's accessors scans all the children.
  P::ExpressionContext* test = context->expression();
  for (P::DeclaredContext* declared : context->declared()) {
    const Name own = name(declared);
    into.push_back({own, refined(base, own, test), context->isConstant != nullptr});
  }
}

std::vector<Variable> Builder::variables(P::GroupsContext* context) {
  std::vector<Variable> result;
  if (context)
    for (P::GroupContext* group : context->group())
      variables(group, result);
  return result;
}

void Builder::declare(P::TypeDeclarationContext* context) {
  std::vector<Name> parameters;
  if (context->typeParameters())
    parameters = names(context->typeParameters()->name());
  const TypeExpr* definition = context->type() ? type(context->type()) : nullptr;
  for (const Name& each : names(context->name()))
    ast_.types.push_back({each, parameters, definition});
}

void Builder::declare(P::ConstantContext* context, std::vector<Variable>& into) {
  if (!context->type() && !context->value)
    reporter_.fail(at(context->getStart()), "a constant needs a type or a value");
  const TypeExpr* base = context->type() ? type(context->type()) : nullptr;
  const Expr* value = context->value ? expression(context->value) : nullptr;
  for (const Name& each : names(context->name()))
    into.push_back({each, refined(base, each, context->predicate), true, value});
}

Contract Builder::contract(const std::vector<P::ItemContext*>& items) {
  Contract result;
  for (P::ItemContext* item : items) {
    const std::string kind = item->kind->getText();
    if (kind == "const") {
      declare(item->constant(), result.constants);
    } else if (kind == "var") {
      Contract::Ghosts ghosts{{}, expression(item->expression())};
      for (P::GroupContext* group : item->group())
        variables(group, ghosts.variables);
      result.ghosts.push_back(std::move(ghosts));
    } else if (kind == "mode") {
      Contract::Mode mode{name(item->name())};
      for (P::ClauseContext* clause : item->clause())
        (clause->kind->getText() == "require" ? mode.requirements : mode.ensures)
            .push_back(condition(clause->String(), clause->expression()));
      result.modes.push_back(std::move(mode));
    } else if (kind == "import") {
      Expr& imported = call(item->name(), item->typeArguments(), item->arguments);
      llvm::append_range(imported.operands, list(item->results));
      uses_->imports.push_back(name(item->name()));
      result.imports.push_back({&imported});
    } else {
      (kind == "assume" ? result.assumptions : result.guarantees)
          .push_back(condition(item->String(), item->expression()));
    }
  }
  return result;
}

void Builder::declare(P::NodeContext* context) {
  Node node;
  const llvm::SaveAndRestore ownUses(uses_, &node.uses);
  P::SignatureContext* signature = context->signature();
  const std::string kind = context->kind->getText();
  node.kind = kind == "node"       ? Node::Stateful
              : kind == "function" ? Node::Function
                                   : Node::ContractNode;
  node.name = name(signature->name());
  node.hasBody = context->tel != nullptr;
  if (context->visibility)
    (context->visibility->getText() == "opaque" ? node.isOpaque : node.isTransparent) = true;
  if (context->imported && node.hasBody)
    reporter_.fail(node.name.at, "'" + node.name.text + "' is imported, so it cannot have a body");
  if (node.kind == Node::Stateful && !context->imported && !node.hasBody)
    reporter_.fail(node.name.at, "node '" + node.name.text +
                                     "' has no body; give it one, or declare it 'node imported'");

  if (signature->typeParameters())
    node.typeParameters = names(signature->typeParameters()->name());
  node.inputs = variables(signature->inputs);
  node.outputs = variables(signature->outputs);
  if (node.kind == Node::ContractNode || context->contract())
    node.contract = contract(context->contract() ? context->contract()->item() : context->item());
  for (P::SectionContext* locals : context->section()) {
    for (P::GroupContext* group : locals->group())
      variables(group, node.locals);
    if (locals->constants())
      for (P::ConstantContext* constant : locals->constants()->constant())
        declare(constant, node.locals);
  }
  node.body = statements(context->statement(), node);
  ast_.nodes.push_back(std::move(node));
}

} // namespace lusv::lustre
