#include "frontend/intohylo/quick_tokens.h"

namespace lusv::intohylo {

using antlr4::dfa::DFAState;

class QuickLexer::Automaton : public antlr4::atn::LexerATNSimulator {
public:
  Automaton(antlr4::Lexer* lexer, const LexerATNSimulator& own)
      : LexerATNSimulator(lexer, own.atn, own._decisionToDFA, own.getSharedContextCache()) {}

  /// Gives the type of the token that it has passed, or else 0 and stays where it was.
  size_t pass(antlr4::CharStream& input) {
    const DFAState* state = start_;
    size_t line = _line, column = _charPositionInLine;
    for (ssize_t length = 0; state; ++length) {
      const size_t next = input.LA(length + 1);
      const DFAState* target = next <= MAX_DFA_EDGE ? edge(state, next) : nullptr;
      if (target == ERROR.get() && state->isAcceptState) {
        input.seek(input.index() + length);
        _line = line;
        _charPositionInLine = column;
        return state->prediction;
      }
      line += next == '\n' ? 1 : 0;
      column = next == '\n' ? 0 : column + 1;
      state = target == ERROR.get() ? nullptr : target;
    }
    return 0;
  }

private:
  const DFAState*& edge(const DFAState* from, size_t character) {
    if (edges_.size() <= static_cast<size_t>(from->stateNumber))
      edges_.resize(from->stateNumber + 1);
    return edges_[from->stateNumber][character];
  }

  size_t execATN(antlr4::CharStream* input, DFAState* start) override {
    start_ = start;
    return LexerATNSimulator::execATN(input, start);
  }

  DFAState* getExistingTargetState(DFAState* from, size_t character) override {
    DFAState* target = LexerATNSimulator::getExistingTargetState(from, character);
    if (target)
      edge(from, character) = target;
    return target;
  }

  const DFAState* start_ = nullptr;
  std::vector<std::array<const DFAState*, MAX_DFA_EDGE + 1>> edges_;
};

QuickLexer::QuickLexer(antlr4::CharStream* input) : InToHyLoLexer(input) {
  setInterpreter(new Automaton(this, *getInterpreter<antlr4::atn::LexerATNSimulator>()));
}

std::unique_ptr<antlr4::Token> QuickLexer::nextToken() {
  Automaton& automaton = *getInterpreter<Automaton>();
  for (;;) {
    const size_t start = _input->index();
    const size_t line = automaton.getLine(), column = automaton.getCharPositionInLine();
    const size_t found = automaton.pass(*_input);
    if (found == 0)
      return InToHyLoLexer::nextToken();
    if (found == Space)
      continue;
    auto made = std::make_unique<antlr4::CommonToken>(
        std::pair<TokenSource*, antlr4::CharStream*>(this, _input), found, DEFAULT_TOKEN_CHANNEL,
        start, _input->index() - 1);
    made->setLine(line);
    made->setCharPositionInLine(column);
    return made;
  }
}

} // namespace lusv::intohylo
