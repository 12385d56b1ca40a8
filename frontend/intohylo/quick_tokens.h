// ANTLR's lexer and token stream, without the costs that add up over millions of tiny tokens.
#pragma once

#include <InToHyLoLexer.h>

namespace lusv::intohylo {

/// It follows the automaton that ANTLR builds, by a copy of its edges that needs no lock. A token
/// with any edge that is not there yet, or with a character beyond ASCII, is left to ANTLR.
class QuickLexer : public InToHyLoLexer {
public:
  explicit QuickLexer(antlr4::CharStream* input);
  std::unique_ptr<antlr4::Token> nextToken() override;

private:
  class Automaton;
};

/// Its tokens have no index.
class QuickTokens : public antlr4::UnbufferedTokenStream {
public:
  using UnbufferedTokenStream::UnbufferedTokenStream;

private:
  void add(std::unique_ptr<antlr4::Token> token) override { _tokens.push_back(std::move(token)); }
};

} // namespace lusv::intohylo
