#include "frontend/syntax/parsing.h"

#include "frontend/syntax/streams.h"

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

std::string unexpected(const antlr4::Parser& parser, const antlr4::Token& token,
                       const antlr4::misc::IntervalSet& expected) {
  const std::string text = token.getText();
  const std::string found =
      token.getType() == antlr4::Token::EOF ? "end of file"
      : text.size() == 1 && std::iscntrl(static_cast<unsigned char>(text[0])) &&
              !llvm::isSpace(text[0])
          ? "control character 0x" + llvm::toHex(text)
          : "'" + llvm::StringRef(text).split('\n').first.take_front(40).str() + "'";
  std::string message = "unexpected " + wellFormed(found);
  constexpr size_t mostToList = 4;
  if (!expected.isEmpty() && expected.size() <= mostToList) {
    std::vector<std::string> names;
    for (const ssize_t type : expected.toList())
      names.push_back(describe(parser.getVocabulary(), type));
    message += "; expected " + llvm::join(names, " or ");
  }
  return message;
}

void StopAtError::stop(antlr4::Parser& parser, const antlr4::Token& token) const {
  const size_t index = token.getTokenIndex();
  if (&token != parser.getCurrentToken())
    throw SyntaxError{index, unexpected(parser, token)};
  // The parser leaves a loop at any token that cannot go on with it, and fails only after that.
  const antlr4::atn::ATN& atn = parser.getATN();
  for (const size_t state : choices_) {
    const antlr4::misc::IntervalSet& next = atn.nextTokens(atn.states[state]);
    if (!next.contains(antlr4::Token::EPSILON) && !next.contains(token.getType()))
      throw SyntaxError{index, unexpected(parser, token, next)};
  }
  throw SyntaxError{index, unexpected(parser, token, parser.getExpectedTokens())};
}

void StopAtError::reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) {
  stop(*parser, *error.getOffendingToken());
}

antlr4::Token* StopAtError::recoverInline(antlr4::Parser* parser) {
  stop(*parser, *parser->getCurrentToken());
}

void ErrorReporter::report(antlr4::Parser& parser, const antlr4::Token& token, bool knowsExpected) {
  if (inErrorRecoveryMode(&parser))
    return;
  beginErrorCondition(&parser);
  diagnostics_.error(locate(source_, token),
                     knowsExpected ? unexpected(parser, token, parser.getExpectedTokens())
                                   : unexpected(parser, token));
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
