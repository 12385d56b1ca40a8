// A node's body.
#include "frontend/lustre/parse/builder.h"
#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre {

Condition Builder::condition(antlr4::tree::TerminalNode* label, P::ExpressionContext* context) {
  Condition result{{"", at(context->getStart())}, expression(context)};
  if (context->getStop()->getLine() == context->getStart()->getLine())
    result.name.at.length =
        context->getStop()->getStopIndex() + 1 - context->getStart()->getStartIndex();
  if (label)
    result.name.text = llvm::StringRef(label->getText()).drop_front().drop_back().str();
  else
    result.name.text = result.expr->kind == Expr::Variable ? result.expr->text : written(context);
  llvm::erase(result.name.text, '\r');
  return result;
}

Statement Builder::equation(P::EquationContext* context) {
  Statement result{Statement::Equation, at(context->getStart())};
  for (P::DeclaredContext* declared : context->declared()) {
    // Only names in brackets make a definition by index; `a[0].f` is one name, as JKind writes it.
    const std::vector<Name> parts = names(declared->name());
    const bool byIndex =
        declared->children.size() == 3 * parts.size() - 2 && declared->Integer().empty();
    if (byIndex)
      result.defined.push_back({parts[0], {parts.begin() + 1, parts.end()}});
    else
      result.defined.push_back({name(declared)});
  }
  result.condition.expr = expression(context->expression());
  return result;
}

Statement Builder::property(P::PropertyContext* context) {
  Statement result{context->reachable ? Statement::Reachable : Statement::Property,
                   at(context->getStart())};
  result.condition = condition(context->String(), context->expression(0));
  if (context->expression(1))
    result.provided = expression(context->expression(1));
  for (P::BoundContext* bound : context->bound()) {
    const std::string kind = bound->kind->getText();
    if ((kind != "within" && result.earliest) || (kind != "from" && result.latest))
      reporter_.fail(at(bound->kind), "this bound is already given");
    const Expr* step = &make(Expr::Integer, bound->Integer()->getSymbol());
    result.earliest = kind != "within" ? step : result.earliest;
    result.latest = kind != "from" ? step : result.latest;
  }
  return result;
}

ModalAnnotation Builder::modal(const antlr4::Token& token) const {
  const std::string text = token.getText();
  llvm::StringRef label;
  llvm::StringRef formula = llvm::StringRef(text).split("MODAL").second.drop_back().trim();
  if (formula.consume_front("\""))
    std::tie(label, formula) = formula.split('"');
  formula = formula.ltrim();
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(formula, words);
  ModalAnnotation result{label.empty() ? llvm::join(words, " ") : label.str(), formula.str(),
                         at(&token)};
  result.at.length = 1;
  for (const char byte : llvm::StringRef(text).take_front(formula.data() - text.data())) {
    result.at.line += byte == '\n' ? 1 : 0;
    result.at.column = byte == '\n' ? 1 : result.at.column + ((byte & 0xC0) == 0x80 ? 0 : 1);
  }
  return result;
}

Statement Builder::block(P::BlockContext* context, Node& node) {
  Statement result{context->kind->getText() == "if" ? Statement::If : Statement::When,
                   at(context->kind)};
  for (P::BranchContext* branch : context->branch())
    result.branches.push_back(
        {expression(branch->expression()), statements(branch->statements()->statement(), node)});
  result.branches.push_back({nullptr});
  if (context->otherwise)
    result.branches.back().body = statements(context->otherwise->statement(), node);
  return result;
}

Statement Builder::frame(P::FrameContext* context, Node& node) {
  Statement result{Statement::Frame, at(context->getStart())};
  if (!uses_->memory)
    uses_->memory = result.at;
  for (const Name& each : names(context->name()))
    result.defined.push_back({each});
  result.branches.resize(2);
  for (P::EquationContext* initial : context->equation())
    result.branches[0].body.push_back(equation(initial));
  result.branches[1].body = statements(context->statements()->statement(), node);
  return result;
}

std::vector<Statement> Builder::statements(const std::vector<P::StatementContext*>& contexts,
                                           Node& node) {
  std::vector<Statement> result;
  for (P::StatementContext* context : contexts) {
    if (auto* defining = context->equation()) {
      result.push_back(equation(defining));
    } else if (auto* assertion = context->assertion()) {
      result.push_back({Statement::Assertion, at(context->getStart())});
      result.back().condition.expr = expression(assertion->expression());
    } else if (auto* annotation = context->annotation()) {
      if (annotation->Main())
        node.isMain = !annotation->flag || annotation->flag->getText() == "true";
      else if (annotation->Modal())
        node.modal.push_back(modal(*annotation->Modal()->getSymbol()));
      else if (annotation->Hint() && annotation->Hint()->getText().ends_with("REALIZABLE"))
        reporter_.diagnostics.warning(at(context->getStart()),
                                      "realizability is not checked; the properties are");
    } else if (context->property()) {
      result.push_back(property(context->property()));
    } else {
      result.push_back(context->block() ? block(context->block(), node)
                                        : frame(context->frame(), node));
    }
  }
  return result;
}

} // namespace lusv::lustre
