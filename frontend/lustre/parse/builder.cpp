// Making the tree's nodes, names and texts.
#include "frontend/lustre/parse/builder.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::lustre {

Expr& Builder::make(Expr::Kind kind, ir::Span at, ir::Span whole,
                    llvm::ArrayRef<const Expr*> operands) {
  reporter_.cancellation.poll();
  return *new (ast_.arena.Allocate<Expr>())
      Expr{kind, Operator::None, ast_.exprCount++, at, whole, at.text(), keep(operands)};
}

Expr& Builder::leaf(Expr::Kind kind, const antlr4::Token* token) {
  const ir::Span place = at(token);
  return make(kind, place, place);
}

TypeExpr& Builder::make(TypeExpr::Kind kind, ir::Span at) {
  return *new (ast_.arena.Allocate<TypeExpr>()) TypeExpr{kind, ast_.typeExprCount++, at};
}

llvm::StringRef Builder::keepText(const llvm::Twine& text, ir::Span near) {
  const std::string composed = text.str();
  return near.text() == composed ? near.text() : llvm::StringRef(composed).copy(ast_.arena);
}

Name Builder::name(Rule* context) {
  const ir::Span place = at(context);
  return name(context->start == context->stop ? place.text() : keepText(context->getText(), place),
              place);
}

std::vector<Name> Builder::names(const std::vector<P::NameContext*>& contexts) {
  std::vector<Name> result;
  result.reserve(contexts.size());
  for (P::NameContext* context : contexts)
    result.push_back(name(context));
  return result;
}

llvm::StringRef Builder::written(const Rule* context) {
  const ir::Span place = at(context);
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(place.text(), words);
  return keepText(syntax::wellFormed(llvm::join(words, " ")), place);
}

} // namespace lusv::lustre
