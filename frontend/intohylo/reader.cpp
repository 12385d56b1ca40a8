#include "frontend/intohylo/reader.h"

#include "frontend/intohylo/quick_tokens.h"
#include "frontend/syntax/parsing.h"

#include <InToHyLoParser.h>

namespace lusv::intohylo {
namespace {

using ir::Op;
using P = InToHyLoParser;

/// Builds the formula from its tokens, which the parser has found to be in a legal order.
class OperatorStack {
public:
  OperatorStack(const ir::SourceRef& source, ir::Diagnostics& diagnostics, Language language)
      : diagnostics_(diagnostics), language_(language) {
    formula_.source = source;
    formula_.system.name = "formula";
  }

  void take(const antlr4::Token& token) {
    const size_t type = token.getType();
    const Pending here{type, static_cast<uint32_t>(token.getLine()),
                       static_cast<uint32_t>(token.getCharPositionInLine() + 1)};
    if (last_ == P::Semicolon && (type == P::End || type == P::Semicolon || type == P::EOF))
      forgetSemicolon();
    last_ = type;
    switch (type) {
    case P::Begin: begin_ = here; break;
    case P::End:
      if (!std::exchange(begin_, std::nullopt))
        fail(here, "this 'end' has no 'begin'");
      break;
    case P::EOF: finish(); break;
    case P::Box:
    case P::Diamond: modality(token.getText(), here); break;
    case P::Not:
    case P::Open: pending_.push_back(here); break;
    case P::Proposition: operand(proposition(token.getText(), here), here); break;
    case P::True:
    case P::False: operand(formula_.system.boolean(type == P::True), here); break;
    case P::Close:
      for (uint32_t i = 0; i <= token.getStopIndex() - token.getStartIndex(); ++i) {
        reduceAbove(0);
        if (pending_.empty())
          fail({type, here.line, here.column + i}, "this ')' has no '('");
        pending_.pop_back();
      }
      break;
    default: infix(here);
    }
  }

  ir::Formula& result() { return formula_; }

private:
  struct Pending {
    size_t type;
    uint32_t line, column;
    uint32_t arity = 1, relation = 0;
  };
  /// Types of pending operator that no token has.
  enum Starred : uint8_t { StarredBox = P::Stray + 1, StarredDiamond };

  [[noreturn]] void fail(const Pending& at, const llvm::Twine& message) {
    diagnostics_.error({formula_.source, at.line, at.column}, message);
    throw syntax::GaveUp();
  }

  static int binding(size_t type) {
    switch (type) {
    case P::Open: return 0;
    case P::Semicolon: return 1;
    case P::Iff: return 2;
    case P::Implies: return 3;
    case P::Or: return 4;
    case P::And: return 5;
    default: return 6;
    }
  }

  void requireProgram(const llvm::Twine& what, const Pending& at) {
    if (language_ == Language::Pure)
      fail(at, what + " has a meaning only in a modal property of a program; see --modal");
  }

  void modality(llvm::StringRef text, Pending here) {
    llvm::StringRef digits = text.trim("[]<> \trR");
    if (digits.consume_back("*")) {
      requireProgram("the '*' of '" + text + "'", here);
      digits = digits.rtrim();
      here.type = here.type == P::Box ? StarredBox : StarredDiamond;
    }
    here.relation = 1;
    if (!digits.empty() && digits.getAsInteger(10, here.relation))
      fail(here, "this relation's number is too large");
    pending_.push_back(here);
  }

  ir::Value proposition(llvm::StringRef written, const Pending& at) {
    const std::string name = ir::propositionName(written);
    const ir::Value known = formula_.system.find(name);
    if (!known && written.starts_with("{"))
      requireProgram("an expression in braces", at);
    return known ? known : formula_.system.addInput(ir::Type::boolean(), {name, ir::Role::Input});
  }

  void operand(ir::Value value, const Pending& at, uint32_t firstOperand = 0) {
    operands_.push_back(formula_.occurrences.size());
    formula_.occurrences.push_back({value, at.line, at.column, firstOperand});
  }

  /// A run of `&`, of `|` or of `;` is one operation; the arrows group to the right.
  void infix(Pending here) {
    reduceAbove(binding(here.type));
    const bool joins = here.type != P::Implies && here.type != P::Iff;
    if (joins && !pending_.empty() && pending_.back().type == here.type) {
      ++pending_.back().arity;
      return;
    }
    if (here.type == P::Semicolon && !pending_.empty())
      fail(pending_.back(), "this '(' is not closed before the next ';'");
    here.arity = 2;
    pending_.push_back(here);
  }

  void forgetSemicolon() {
    if (--pending_.back().arity == 1)
      pending_.pop_back();
  }

  void reduceAbove(int loosest) {
    for (; !pending_.empty() && binding(pending_.back().type) > loosest; pending_.pop_back()) {
      const Pending& top = pending_.back();
      if (top.type < StarredBox)
        apply(operation(top.type), top.arity, top);
      else
        applyStar(top);
    }
  }

  void apply(Op op, uint32_t arity, const Pending& at) {
    const uint32_t first = formula_.operands.size();
    llvm::SmallVector<ir::Value> values;
    for (const uint32_t occurrence : llvm::ArrayRef(operands_).take_back(arity)) {
      formula_.operands.push_back(occurrence);
      values.push_back(formula_.occurrences[occurrence].value);
    }
    operands_.resize(operands_.size() - arity);
    operand(formula_.system.make(op, values, {.index = at.relation}), at, first);
  }

  void applyStar(const Pending& at) {
    if (at.type == StarredBox)
      apply(Op::Not, 1, at);
    operand(formula_.system.boolean(true), at);
    std::iter_swap(operands_.end() - 2, operands_.end() - 1);
    apply(Op::CanReach, 2, at);
    if (at.type == StarredBox)
      apply(Op::Not, 1, at);
  }

  static Op operation(size_t type) {
    switch (type) {
    case P::Not: return Op::Not;
    case P::Box: return Op::Box;
    case P::Diamond: return Op::Diamond;
    case P::Or: return Op::Or;
    case P::Implies: return Op::Implies;
    case P::Iff: return Op::Eq;
    default: return Op::And;
    }
  }

  void finish() {
    reduceAbove(0);
    if (!pending_.empty())
      fail(pending_.back(), "this '(' is never closed");
    if (begin_)
      fail(*begin_, "this 'begin' has no 'end'");
    formula_.system.targets.push_back({"formula", {formula_.root()}, ir::Target::Kind::Reach});
  }

  ir::Formula formula_;
  ir::Diagnostics& diagnostics_;
  Language language_;
  std::vector<Pending> pending_;
  std::vector<uint32_t> operands_; ///< Occurrences.
  std::optional<Pending> begin_;
  size_t last_ = 0;
};

} // namespace

std::optional<ir::Formula> read(const ir::SourceRef& source, ir::Diagnostics& diagnostics,
                                Language language) {
  if (!syntax::expectText(source, diagnostics))
    return std::nullopt;
  syntax::Pipeline<QuickLexer, P, QuickTokens> pipeline(source, diagnostics, 1);
  OperatorStack stack(source, diagnostics, language);
  pipeline.parser.setBuildParseTree(false);
  pipeline.parser.onToken = [&](const antlr4::Token& token) { stack.take(token); };
  try {
    pipeline.parser.file();
  } catch (const syntax::GaveUp&) {
    return std::nullopt;
  }
  return std::move(stack.result());
}

} // namespace lusv::intohylo
