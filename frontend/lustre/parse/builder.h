// Turns one file's parse tree into the syntax tree.
#pragma once

#include "frontend/lustre/parse/parse.h"
#include "frontend/syntax/parsing.h"

#include <LustreParser.h>

namespace lusv::lustre {

class Builder {
public:
  using P = LustreParser;

  Builder(ir::SourceRef source, Dialect dialect, Reporter& reporter, Ast& ast)
      : source_(std::move(source)), dialect_(dialect), reporter_(reporter), ast_(ast),
        uses_(&ast.uses) {}

  // declarations.cpp
  void declare(P::TypeDeclarationContext* context);
  void declare(P::ConstantContext* context, std::vector<Variable>& into);
  void declare(P::NodeContext* context);

private:
  class Grouper;

  ir::Location at(const antlr4::Token* token) const { return syntax::locate(source_, *token); }
  Name name(antlr4::ParserRuleContext* context) const;
  std::vector<Name> names(const std::vector<P::NameContext*>& contexts) const;
  /// The source text, with each run of white space as one blank.
  static std::string written(antlr4::ParserRuleContext* context);

  // declarations.cpp
  void variables(P::GroupContext* context, std::vector<Variable>& into);
  std::vector<Variable> variables(P::GroupsContext* context);
  const TypeExpr* type(P::TypeContext* context);
  TypeExpr& baseType(P::BaseTypeContext* context);
  const TypeExpr* namedType(const Name& name, P::TypeListContext* arguments);
  const TypeExpr* refined(const TypeExpr* base, const Name& binder, P::ExpressionContext* test);
  Contract contract(const std::vector<P::ItemContext*>& items);

  // statements.cpp
  Condition condition(antlr4::tree::TerminalNode* label, P::ExpressionContext* context);
  std::vector<Statement> statements(const std::vector<P::StatementContext*>& contexts, Node& node);
  Statement equation(P::EquationContext* context);
  Statement property(P::PropertyContext* context);
  ModalAnnotation modal(const antlr4::Token& token) const;
  Statement block(P::BlockContext* context, Node& node);
  Statement frame(P::FrameContext* context, Node& node);

  // expressions.cpp
  const Expr* expression(P::ExpressionContext* context);
  Expr& make(Expr::Kind kind, const antlr4::Token* token, std::vector<const Expr*> operands = {});

  // operands.cpp
  const Expr* operand(P::OperandContext* context);
  const Expr* postfix(const Expr* base, P::PostfixContext* context);
  const Expr* primary(P::PrimaryContext* context);
  const Expr* keywordForm(P::PrimaryContext* context);
  const Expr* clocked(P::ClockedContext* context, P::ListContext* arguments);
  Expr& call(P::NameContext* callee, P::TypeArgumentsContext* types, P::ListContext* arguments);
  std::vector<const Expr*> list(P::ListContext* context);

  ir::SourceRef source_;
  Dialect dialect_;
  Reporter& reporter_;
  Ast& ast_;
  Uses* uses_; ///< Of the declaration being read.
  size_t depth_ = 0;
};

} // namespace lusv::lustre
