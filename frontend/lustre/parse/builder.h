// Turns ANTLR's tree for one part of a file into the syntax tree.
#pragma once

#include "frontend/lustre/ast.h"
#include "frontend/syntax/streams.h"

#include <LustreParser.h>

namespace lusv::lustre {

class Builder {
public:
  using P = LustreParser;

  Builder(const ir::SourceFile& source, Reporter& reporter, Ast& ast)
      : source_(source), reporter_(reporter), ast_(ast) {}

  // builder.cpp
  Name name(llvm::StringRef text, ir::Span at) { return {text, at, ast_.nameCount++}; }

  // declarations.cpp
  void declare(P::TypeDeclarationContext* context, std::vector<TypeDeclaration>& into);
  void declare(P::ConstantContext* context, std::vector<Variable>& into);
  void variables(P::EntryContext* context, std::vector<Variable>& into);
  void heading(P::HeadingContext* context, Node& node);
  void item(P::ItemContext* context, Contract& into);
  /// Settles what only the whole node can tell.
  void finish(Node& node);

  // atoms.cpp
  void atom(P::AtomContext* context, llvm::StringRef stream, Node& node);

  // datatypes.cpp
  void declare(P::DatatypeContext* context, std::vector<TypeDeclaration>& into);

  // statements.cpp
  void statement(P::StatementContext* context, Node& node, std::vector<Statement>& into);
  Statement property(P::PropertyContext* context);

private:
  class Grouper;
  using Rule = antlr4::ParserRuleContext;
  using Exprs = llvm::SmallVector<const Expr*, 4>;

  ir::Span at(const antlr4::Token* token) const { return syntax::span(source_, *token); }
  ir::Span at(const Rule* context) const { return join(at(context->start), at(context->stop)); }
  static ir::Span join(ir::Span first, ir::Span last) {
    return {first.file, first.begin, last.end};
  }
  /// The child, if it is of that rule. ANTLR's accessors cast each child in turn, which is slow.
  template <class Context>
  static Context* as(antlr4::tree::ParseTree* child) {
    return typeid(*child) == typeid(Context) ? static_cast<Context*>(child) : nullptr;
  }
  /// A copy that lives as long as the tree.
  template <class Range>
  auto keep(const Range& range) {
    llvm::ArrayRef items(range);
    return items.empty() ? decltype(items)() : items.copy(ast_.arena);
  }

  // builder.cpp
  Expr& make(Expr::Kind kind, ir::Span at, ir::Span whole,
             llvm::ArrayRef<const Expr*> operands = {});
  Expr& leaf(Expr::Kind kind, const antlr4::Token* token);
  TypeExpr& make(TypeExpr::Kind kind, ir::Span at);
  /// The text, which is made from that at `near`, for as long as the tree lives.
  llvm::StringRef keepText(const llvm::Twine& text, ir::Span near = {});
  Name name(Rule* context);
  std::vector<Name> names(const std::vector<P::NameContext*>& contexts);
  /// The source text, with each run of white space as one blank.
  llvm::StringRef written(const Rule* context);

  // types.cpp
  const TypeExpr* type(P::TypeContext* context);
  TypeExpr& baseType(P::BaseTypeContext* context);
  TypeExpr& namedType(const Name& name, P::TypeListContext* arguments);
  std::vector<const TypeExpr*> typeArguments(P::TypeArgumentsContext* context);
  TypeExpr& refined(const TypeExpr* base, const Name& binder, P::ExpressionContext* test);
  TypeExpr& record(P::BaseTypeContext* context);
  const Expr* size(P::DimensionContext* context);

  // declarations.cpp
  void variables(P::GroupContext* context, std::vector<Variable>& into);
  std::vector<Variable> variables(P::GroupsContext* context);
  void sample(P::SamplingContext* context, llvm::MutableArrayRef<Variable> variables);
  void refuseClocks(llvm::ArrayRef<Variable> variables) const;
  void profile(P::ProfileContext* context, Node& node);
  /// Keeps the names and the types of bound variables or of fields.
  void split(llvm::ArrayRef<Variable> all, llvm::ArrayRef<Name>& names,
             llvm::ArrayRef<const TypeExpr*>& types);

  // statements.cpp
  Condition condition(antlr4::tree::TerminalNode* label, P::ExpressionContext* context);
  std::vector<Statement> statements(P::StatementsContext* context, Node& node);
  Statement equation(P::EquationContext* context);
  void environment(P::AnnotationContext* context, Node& node);
  void annotation(P::AnnotationContext* context, Node& node);
  ModalAnnotation modal(ir::Span token) const;
  Statement block(P::BlockContext* context, Node& node);
  Statement frame(P::FrameContext* context, Node& node);

  // datatypes.cpp
  const Expr* match(P::PrimaryContext* context);
  const Expr* pattern(P::PatternContext* context);

  // targets.cpp
  Statement::Defined target(P::TargetContext* context);
  void settleTargets(Node& node);

  // statics.cpp
  void staticParameters(P::StaticParametersContext* context, Node& node);
  void alias(P::CalleeContext* context, bool hasProfile, Node& node);
  const Expr* instance(const Name& callee, P::StaticsContext* context);
  const Expr* staticArgument(P::StaticArgumentContext* context);
  const TypeExpr* asType(const Expr& expr);
  const Expr* operation(P::OperationContext* context);
  const Expr* operation(llvm::StringRef sign, size_t inputs, ir::Span at);
  const Expr* apply(const Expr* callee, ir::Span whole, llvm::ArrayRef<const Expr*> arguments);

  // expressions.cpp
  const Expr* expression(Rule* context); ///< Of an `expression`, a `staticValue` or an `arm`.
  const Expr* branch(P::ExpressionContext* context, const Expr& selector);
  void tightenBranches();
  Expr& infix(llvm::StringRef spelling, ir::Span at, ir::Span whole, const Expr* left,
              const Expr* right);

  // operands.cpp
  const Expr* operand(llvm::ArrayRef<antlr4::tree::ParseTree*> parts);
  const Expr* longCall(llvm::ArrayRef<antlr4::tree::ParseTree*> parts);
  const Expr* postfix(const Expr* base, ir::Span whole, P::PostfixContext* context);
  const Expr* fields(const Expr* base, ir::Span whole, P::PostfixContext* context);
  const Expr* primary(P::PrimaryContext* context);
  const Expr* keywordForm(P::PrimaryContext* context);
  const Expr* clocked(P::ClockedContext* context, ir::Span whole, P::ListContext* arguments);
  const Expr* call(const Name& callee, ir::Span whole, P::TypeArgumentsContext* types,
                   P::StaticsContext* statics, P::ListContext* arguments);
  const Expr* empty(ir::Span start, ir::Span whole, P::TypeArgumentsContext* types);
  Exprs list(P::ListContext* context);

  const ir::SourceFile& source_;
  Reporter& reporter_;
  Ast& ast_;
  size_t depth_ = 0;

  // Of the node being read.
  bool hasClocks_ = false, hasSelections_ = false;
  /// Each `when` over a whole branch of a `merge`, and what it samples if it binds tightly.
  std::vector<std::pair<Expr*, Expr*>> looseSamples_;
};

} // namespace lusv::lustre
