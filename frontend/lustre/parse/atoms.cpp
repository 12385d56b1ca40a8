#include "frontend/lustre/parse/atoms.h"

#include "frontend/lustre/limits.h"
#include "frontend/lustre/parse/builder.h"
#include "frontend/lustre/parse/tokens.h"
#include "frontend/syntax/parsing.h"
#include "frontend/syntax/predictors.h"

namespace lusv::lustre {
namespace {

void refuseEffects(const Expr& expr, const Reporter& reporter);

void refuseEffects(const TypeExpr& type, const Reporter& reporter) {
  if (type.kind == TypeExpr::History)
    reporter.fail(type.at, "'history' is not supported in a modal formula");
  for (const TypeExpr* part : type.parts)
    refuseEffects(*part, reporter);
  for (const Expr* expr : {type.first, type.second})
    if (expr)
      refuseEffects(*expr, reporter);
}

/// To ask a question must not change the program, as memory, a choice or a callee's contract would.
void refuseEffects(const Expr& expr, const Reporter& reporter) {
  const auto refuse = [&](const llvm::Twine& what) {
    reporter.fail(expr.at, what + " is not supported in a modal formula; define a stream with it, "
                                  "and name that");
  };
  switch (expr.kind) {
  case Expr::Call:
  case Expr::Apply:
  case Expr::Activate:
  case Expr::Restart: return refuse("a call");
  case Expr::Last: return refuse("'last'");
  case Expr::Ascription: return refuse("a type ascription");
  case Expr::Pre:
  case Expr::Arrow:
  case Expr::Sample:
  case Expr::Merge:
  case Expr::When:
  case Expr::Any:
  case Expr::Choose: return refuse("'" + expr.at.text() + "'");
  default:
    for (const Expr* operand : expr.operands)
      refuseEffects(*operand, reporter);
    for (const TypeExpr* type : expr.types)
      refuseEffects(*type, reporter);
  }
}

/// The node whose body is verified under the name that the atom gives.
Node& nodeOf(const ModalAtom& atom, const Reporter& reporter, Ast& ast) {
  const auto named = [&](llvm::StringRef name) {
    return std::ranges::find(ast.nodes, name, [](const Node& each) { return each.name.text; });
  };
  auto node = named(atom.node);
  for (size_t steps = ast.nodes.size(); steps > 0 && node != ast.nodes.end() && node->alias;
       --steps)
    node = named(node->alias->text);
  if (node == ast.nodes.end() || !node->hasBody)
    reporter.fail(atom.at, "node '" + atom.node + "' has no body of its own to read this in");
  return *node;
}

} // namespace

void Builder::atom(P::AtomContext* context, llvm::StringRef stream, Node& node) {
  const ir::Span place = at(context);
  Statement equation{Statement::Equation, place};
  equation.condition.expr = expression(context->expression());
  refuseEffects(*equation.condition.expr, reporter_);
  const llvm::StringRef text = keepText(stream, place);
  if (llvm::any_of(node.locals, [&](const Variable& each) { return each.name.text == text; }))
    return;
  equation.defined.push_back({name(text, place)});
  equation.isAtom = true;
  node.body.push_back(std::move(equation));
  node.locals.push_back({.name = name(text, place),
                         .type = &namedType(name("bool", place), nullptr),
                         .isAtom = true});
}

void readAtom(const ModalAtom& atom, Reporter& reporter, Ast& ast) {
  const ir::SourceFile& file = *ast.sources.emplace_back(atom.at.file);
  const llvm::StringRef text = ir::textAt(atom.at);
  const auto begin = static_cast<uint32_t>(text.data() - file.text.data());
  Tokens tokens({&file, begin, static_cast<uint32_t>(begin + text.size())},
                [](const antlr4::Token& token) {
                  return token.getChannel() == antlr4::Token::DEFAULT_CHANNEL;
                });
  LustreParser parser(&tokens.window);
  parser.removeErrorListeners();
  parser.setErrorHandler(std::make_shared<syntax::StopAtError>());
  syntax::speedUp(parser, LustreParser::With);
  parser.onDescent = [&](size_t depth) {
    if (depth > limits::nesting)
      reporter.overLimit(tokens.at(tokens.window.index()), "the nesting here", limits::nesting);
  };
  try {
    LustreParser::AtomContext* context = parser.atom();
    if (const size_t rest = tokens.window.index(); tokens.type(rest) != antlr4::Token::EOF)
      throw syntax::SyntaxError{rest, syntax::unexpected(parser, *tokens.window.LT(1))};
    attempt([&] {
      Builder(file, reporter, ast).atom(context, atom.stream, nodeOf(atom, reporter, ast));
    });
  } catch (const syntax::SyntaxError& error) {
    reporter.diagnostics.error(tokens.at(error.token), error.message);
  }
}

} // namespace lusv::lustre
