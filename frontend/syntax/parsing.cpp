#include "frontend/syntax/parsing.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::syntax {
namespace {

/// A token's name in a grammar, such as `ValueName`, read as "a value name".
std::string describe(const antlr4::dfa::Vocabulary& vocabulary, ssize_t type) {
  if (static_cast<size_t>(type) == antlr4::Token::EOF)
    return "the end of the file";
  std::string literal(vocabulary.getLiteralName(type));
  if (!literal.empty())
    return literal;
  std::string words;
  for (const char c : vocabulary.getSymbolicName(type))
    words += llvm::isUpper(c) ? std::string(" ") + llvm::toLower(c) : std::string(1, c);
  return (llvm::StringRef("aeiou").contains(words[1]) ? "an" : "a") + words;
}

} // namespace

ir::Location locate(const ir::SourceRef& source, const antlr4::Token& token) {
  return {source, static_cast<uint32_t>(token.getLine()),
          static_cast<uint32_t>(token.getCharPositionInLine() + 1),
          static_cast<uint32_t>(token.getStopIndex() + 1 - token.getStartIndex())};
}

bool expectText(const ir::SourceRef& source, ir::Diagnostics& diagnostics) {
  if (source->text.find('\0') == std::string::npos)
    return true;
  diagnostics.error({source}, "this is not a text file: it holds zero bytes, as binary and UTF-16 "
                              "files do. Save it as UTF-8");
  return false;
}

void ErrorReporter::report(antlr4::Parser& parser, const antlr4::Token& token, bool knowsExpected) {
  if (inErrorRecoveryMode(&parser))
    return;
  beginErrorCondition(&parser);
  const std::string found =
      token.getType() == antlr4::Token::EOF
          ? "end of file"
          : "'" + llvm::StringRef(token.getText()).split('\n').first.take_front(40).str() + "'";
  std::string message = "unexpected " + found;
  constexpr size_t mostToList = 4;
  const antlr4::misc::IntervalSet expected = parser.getExpectedTokens();
  if (knowsExpected && !expected.isEmpty() && expected.size() <= mostToList) {
    std::vector<std::string> names;
    for (const ssize_t type : expected.toList())
      names.push_back(describe(parser.getVocabulary(), type));
    message += "; expected " + llvm::join(names, " or ");
  }
  diagnostics_.error(locate(source_, token), message);
  if (--left_ == 0)
    throw GaveUp();
}

void ErrorReporter::reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) {
  const antlr4::Token* token = error.getOffendingToken();
  report(*parser, *token, token == parser->getCurrentToken());
}

void ErrorReporter::reportUnwantedToken(antlr4::Parser* parser) {
  report(*parser, *parser->getCurrentToken(), true);
}

void ErrorReporter::reportMissingToken(antlr4::Parser* parser) { reportUnwantedToken(parser); }

} // namespace lusv::syntax
