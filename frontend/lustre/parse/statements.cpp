// A node's body.
#include "frontend/lustre/parse/builder.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre {

Condition Builder::condition(antlr4::tree::TerminalNode* label, P::ExpressionContext* context) {
  const Expr* expr = expression(context);
  const ir::Span start = at(static_cast<Rule*>(context->parent)->start);
  if (!label)
    return {.name = name(expr->kind == Expr::Variable ? expr->text : written(context), at(context)),
            .expr = expr,
            .start = start};
  std::string text = syntax::wellFormed(at(label->getSymbol()).text().drop_front().drop_back());
  llvm::erase(text, '\r');
  return {
      .name = name(keepText(text), at(context)), .expr = expr, .isLabelled = true, .start = start};
}

Statement Builder::equation(P::EquationContext* context) {
  Statement result{Statement::Equation, at(context->start)};
  for (antlr4::tree::ParseTree* child : context->children) {
    if (auto* value = as<P::ExpressionContext>(child))
      result.condition.expr = expression(value);
    else if (auto* defined = as<P::TargetContext>(child))
      result.defined.push_back(target(defined));
  }
  return result;
}

Statement Builder::property(P::PropertyContext* context) {
  Statement result{context->reachable ? Statement::Reachable : Statement::Property,
                   at(context->start)};
  result.condition = condition(context->String(), context->expression(0));
  if (context->expression(1))
    result.provided = expression(context->expression(1));
  for (P::BoundContext* bound : context->bound()) {
    const llvm::StringRef kind = at(bound->kind).text();
    if ((kind != "within" && result.earliest) || (kind != "from" && result.latest))
      reporter_.fail(at(bound->kind), "this bound is already given");
    const Expr* step = &leaf(Expr::Integer, bound->Integer()->getSymbol());
    result.earliest = kind != "within" ? step : result.earliest;
    result.latest = kind != "from" ? step : result.latest;
  }
  return result;
}

ModalAnnotation Builder::modal(ir::Span token) const {
  llvm::StringRef label;
  llvm::StringRef formula = token.text().split("MODAL").second.drop_back().trim();
  if (formula.consume_front("\""))
    std::tie(label, formula) = formula.split('"');
  formula = formula.ltrim();
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(formula, words);
  const auto start = static_cast<uint32_t>(formula.data() - source_.text.data());
  return {syntax::wellFormed(label.empty() ? llvm::join(words, " ") : label.str()),
          syntax::wellFormed(formula), source_.locate(start, start + 1)};
}

void Builder::annotation(P::AnnotationContext* context, Node& node) {
  const ir::Span start = at(context->start);
  if (context->Main())
    node.isMain = !context->flag || at(context->flag).text() == "true";
  else if (context->Modal())
    node.modal.push_back(modal(start));
  else if (start.text().ends_with("REALIZABLE"))
    environment(context, node);
  else
    for (P::DeclaredContext* declared : context->declared())
      node.cored.push_back(name(declared));
}

void Builder::environment(P::AnnotationContext* context, Node& node) {
  if (node.outline.realizable.file)
    node.outline.isRealizableTwice = true;
  node.outline.realizable = at(context);
  for (P::DeclaredContext* declared : context->declared())
    node.environment.push_back(name(declared));
}

Statement Builder::block(P::BlockContext* context, Node& node) {
  Statement result{at(context->kind).text() == "if" ? Statement::If : Statement::When,
                   at(context->kind)};
  for (P::BranchContext* branch : context->branch())
    result.branches.push_back(
        {expression(branch->expression()), statements(branch->statements(), node)});
  result.branches.push_back({nullptr});
  if (context->otherwise)
    result.branches.back().body = statements(context->otherwise, node);
  return result;
}

Statement Builder::frame(P::FrameContext* context, Node& node) {
  Statement result{Statement::Frame, at(context->start)};
  for (const Name& each : names(context->name()))
    result.defined.push_back({each});
  result.branches.resize(2);
  for (P::EquationContext* initial : context->equation())
    result.branches[0].body.push_back(equation(initial));
  result.branches[1].body = statements(context->statements(), node);
  return result;
}

void Builder::statement(P::StatementContext* context, Node& node, std::vector<Statement>& into) {
  antlr4::tree::ParseTree* form = context->children[0];
  if (auto* defining = as<P::EquationContext>(form)) {
    into.push_back(equation(defining));
  } else if (auto* assertion = as<P::AssertionContext>(form)) {
    into.push_back({Statement::Assertion, at(context->start)});
    into.back().condition.expr = expression(assertion->expression());
  } else if (auto* alone = as<P::CallContext>(form)) {
    const ir::Span callee = at(context->start);
    into.push_back({Statement::Equation, callee});
    into.back().condition.expr = call(name(callee.text(), callee), at(alone),
                                      alone->typeArguments(), alone->statics(), alone->list());
  } else if (context->annotation()) {
    annotation(context->annotation(), node);
  } else if (context->property()) {
    into.push_back(property(context->property()));
  } else if (context->block() || context->frame()) { // Else it is `auto`, a proof with no steps.
    into.push_back(context->block() ? block(context->block(), node)
                                    : frame(context->frame(), node));
  }
}

std::vector<Statement> Builder::statements(P::StatementsContext* context, Node& node) {
  std::vector<Statement> result;
  for (P::StatementContext* each : context->statement())
    statement(each, node, result);
  return result;
}

} // namespace lusv::lustre
