#include "frontend/lustre/parse/tokens.h"

#include "frontend/syntax/predictors.h"

#include <LustreParser.h>

namespace lusv::lustre {

using antlr4::Token;

Tokens::Tokens(const ir::SourceFile& source, syntax::TokenWindow::Filter keeps)
    : Tokens({&source, 0, static_cast<uint32_t>(source.text.size())}, std::move(keeps)) {}

Tokens::Tokens(ir::Span part, syntax::TokenWindow::Filter keeps)
    : source_(*part.file), characters_(llvm::StringRef(source_.text).take_front(part.end)),
      lexer_(&characters_), window(lexer_, std::move(keeps)) {
  if (part.begin != 0)
    characters_.seek(part.begin);
  lexer_.removeErrorListeners();
  syntax::speedUp(lexer_);
}

ir::Span Tokens::at(size_t i) {
  const Token* token = static_cast<ssize_t>(i) < 0 ? nullptr : window.at(i);
  return token ? syntax::span(source_, *token) : ir::Span();
}

size_t Tokens::type(size_t i) { return at(i).file ? window.at(i)->getType() : Token::INVALID_TYPE; }

bool Tokens::isName(size_t i) {
  if (type(i) == LustreLexer::Name)
    return true;
  static const antlr4::misc::IntervalSet names = [] {
    const LustreParser parser(nullptr);
    const antlr4::atn::ATN& atn = parser.getATN();
    return atn.nextTokens(atn.ruleToStartState[LustreParser::RuleName]);
  }();
  return names.contains(type(i));
}

bool Tokens::startsDeclaration(size_t i) {
  const llvm::StringRef word = text(i);
  if (word == "node" || word == "function" || word == "type" || word == "contract")
    return isName(i + 1) && !isOneOf(i - 1, {"<<", ","});
  if (word == "datatype" || word == "lemma")
    return isName(i + 1) && isOneOf(i + 2, {word == "lemma" ? "(" : "=", "<"});
  if (word == "extern" || word == "unsafe")
    return isOneOf(isOneOf(i + 1, {"extern", "unsafe"}) ? i + 2 : i + 1, {"node", "function"});
  if (word == "opaque" || word == "transparent")
    return isOneOf(i + 1, {"node", "function"});
  return word == "include" ? type(i + 1) == LustreLexer::String : type(i) == Token::EOF;
}

bool Tokens::startsConstants(size_t i) {
  return text(i) == "const" || (text(i) == "param" && isName(i + 1));
}

size_t Tokens::nextLandmark(size_t i) {
  // Inside an expression, as in `contract when c`, a word that is also a name starts nothing.
  while (!isOneOf(i, {"var", "let"}) &&
         !(startsDeclaration(i) && (!isName(i) || isOneOf(i - 1, {";", "tel", ".", ")"}))))
    ++i;
  return i;
}

} // namespace lusv::lustre
