#include "frontend/syntax/predictors.h"

namespace lusv::syntax {
namespace {

using antlr4::atn::LexerATNSimulator;
using antlr4::atn::ParserATNSimulator;
using antlr4::dfa::DFAState;

class LexerPredictor final : public LexerATNSimulator {
public:
  LexerPredictor(antlr4::Lexer& lexer, LexerATNSimulator& old)
      : LexerATNSimulator(&lexer, old.atn, old._decisionToDFA, old.getSharedContextCache()) {}

  /// Blanks are the commonest token, and need no search.
  size_t match(antlr4::CharStream* input, size_t mode) override {
    if (input->LA(1) != ' ')
      return LexerATNSimulator::match(input, mode);
    while (input->LA(1) == ' ')
      consume(input);
    return antlr4::Lexer::SKIP;
  }

protected:
  DFAState* getExistingTargetState(DFAState* from, size_t character) override {
    if (character > MAX_DFA_EDGE || from->stateNumber < 0)
      return LexerATNSimulator::getExistingTargetState(from, character);
    if (std::cmp_greater_equal(from->stateNumber, edges_.size()))
      edges_.resize(from->stateNumber + 1);
    DFAState*& known = edges_[from->stateNumber][character];
    return known ? known : known = LexerATNSimulator::getExistingTargetState(from, character);
  }

private:
  std::vector<std::array<DFAState*, MAX_DFA_EDGE + 1>> edges_;
};

/// Remembers the decisions that one token settles.
class ParserPredictor final : public ParserATNSimulator {
public:
  ParserPredictor(antlr4::Parser& parser, ParserATNSimulator& old, size_t contextual)
      : ParserATNSimulator(&parser, old.atn, old.decisionToDFA, old.getSharedContextCache()),
        alternatives_(decisionToDFA.size() * (atn.maxTokenType + 1)), contextual_(contextual) {}

  size_t adaptivePredict(antlr4::TokenStream* input, size_t decision,
                         antlr4::ParserRuleContext* context) override {
    const size_t token = input->LA(1);
    using enum antlr4::atn::PredictionMode;
    setPredictionMode(token == contextual_ ? LL : SLL);
    if (token > atn.maxTokenType || token == contextual_)
      return ParserATNSimulator::adaptivePredict(input, decision, context);
    uint8_t& known = alternatives_[decision * (atn.maxTokenType + 1) + token];
    if (known != 0)
      return known;
    const size_t chosen = ParserATNSimulator::adaptivePredict(input, decision, context);
    const DFAState* next = getExistingTargetState(decisionToDFA[decision].s0, token);
    known = next && next->isAcceptState ? chosen : 0;
    return chosen;
  }

private:
  std::vector<uint8_t> alternatives_;
  size_t contextual_;
};

} // namespace

// A recogniser owns its interpreter, and deletes the old one.
void speedUp(antlr4::Lexer& lexer) {
  lexer.setInterpreter(new LexerPredictor(lexer, *lexer.getInterpreter<LexerATNSimulator>()));
}

void speedUp(antlr4::Parser& parser, size_t contextual) {
  parser.setInterpreter(
      new ParserPredictor(parser, *parser.getInterpreter<ParserATNSimulator>(), contextual));
}

} // namespace lusv::syntax
