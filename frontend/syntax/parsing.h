// What every ANTLR front end shares: a lexer and parser over a source file, whose errors become
// diagnostics in the user's terms.
#pragma once

#include "ir/diagnostics.h"

#include <antlr4-runtime.h>

namespace lusv::syntax {

ir::Location locate(const ir::SourceRef& source, const antlr4::Token& token);

/// Reports a file that holds no text at all, such as a program or UTF-16. Returns whether it is.
bool expectText(const ir::SourceRef& source, ir::Diagnostics& diagnostics);

/// `unexpected 'x'`, and what was expected if that is short to say.
std::string unexpected(const antlr4::Parser& parser, const antlr4::Token& token,
                       const antlr4::misc::IntervalSet& expected = {});

struct SyntaxError {
  size_t token; ///< Its index.
  std::string message;
};

/// Throws a SyntaxError out of the parser, for a caller that recovers by itself.
class StopAtError : public antlr4::DefaultErrorStrategy {
public:
  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) override;
  antlr4::Token* recoverInline(antlr4::Parser* parser) override;
  void reportMatch(antlr4::Parser* /*parser*/) override { choices_.clear(); }
  void sync(antlr4::Parser* parser) override { choices_.push_back(parser->getState()); }
  void reset(antlr4::Parser* /*parser*/) override { choices_.clear(); }

private:
  [[noreturn]] void stop(antlr4::Parser& parser, const antlr4::Token& token) const;

  /// The states passed since the last token. What they could take is worked out only on an error.
  std::vector<size_t> choices_;
};

/// Thrown through the parser once it has reported enough errors.
struct GaveUp {};

/// Words ANTLR's errors, and recovers as ANTLR does.
class ErrorReporter : public antlr4::DefaultErrorStrategy {
public:
  ErrorReporter(ir::SourceRef source, ir::Diagnostics& diagnostics, unsigned limit)
      : source_(std::move(source)), diagnostics_(diagnostics), left_(limit), recovers_(limit > 1) {}

  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) override;

  /// Looking ahead at each turn of a loop costs time, and helps only to find further errors.
  void sync(antlr4::Parser* parser) override {
    if (recovers_)
      DefaultErrorStrategy::sync(parser);
  }

protected:
  void reportUnwantedToken(antlr4::Parser* parser) override;
  void reportMissingToken(antlr4::Parser* parser) override;

private:
  void report(antlr4::Parser& parser, const antlr4::Token& token, bool knowsExpected);

  ir::SourceRef source_;
  ir::Diagnostics& diagnostics_;
  unsigned left_;
  bool recovers_;
};

/// The grammar's lexer must turn any stray character into a token, so that only parsers fail.
template <class Lexer, class Parser, class Tokens = antlr4::CommonTokenStream>
class Pipeline {
public:
  Pipeline(const ir::SourceRef& source, ir::Diagnostics& diagnostics, unsigned errorLimit)
      : lexer_(loaded(*source)), tokens_(&lexer_), parser(&tokens_) {
    lexer_.removeErrorListeners();
    parser.removeErrorListeners();
    parser.setErrorHandler(std::make_shared<ErrorReporter>(source, diagnostics, errorLimit));
    parser.template getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        antlr4::atn::PredictionMode::SLL);
  }

  Tokens& tokens() { return tokens_; }

private:
  antlr4::ANTLRInputStream* loaded(const ir::SourceFile& source) {
    input_.load(source.text, /*lenient=*/true);
    return &input_;
  }

  antlr4::ANTLRInputStream input_;
  Lexer lexer_;
  Tokens tokens_;

public:
  Parser parser;
};

} // namespace lusv::syntax
