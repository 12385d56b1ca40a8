// Groups a flat run of operands and operators by how tightly each operator binds.
#include "frontend/lustre/limits.h"
#include "frontend/lustre/parse/builder.h"

#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre {
namespace {

// clang-format off
enum Binding : uint8_t {
  SizedCast, Sampling, Else, Following, Quantifier, Implication, Disjunction, Conjunction,
  Comparison, Sum, Product, Joining, BitwiseOr, BitwiseAnd, Shift, Prefix, Repetition,
};
// clang-format on

struct Infix {
  llvm::StringRef spelling;
  Binding binding;
  Expr::Kind kind;
  Operator op = Operator::None;
};

using enum Operator;
const Infix infixes[] = {
    {"and", Conjunction, Expr::Binary, And},
    {"=", Comparison, Expr::Binary, Equal},
    {"->", Following, Expr::Arrow},
    {"+", Sum, Expr::Binary, Add},
    {"-", Sum, Expr::Binary, Subtract},
    {"or", Disjunction, Expr::Binary, Or},
    {"xor", Disjunction, Expr::Binary, Xor},
    {"=>", Implication, Expr::Binary, Implies},
    {"<>", Comparison, Expr::Binary, Unequal},
    {"<", Comparison, Expr::Binary, Less},
    {"<=", Comparison, Expr::Binary, AtMost},
    {">", Comparison, Expr::Binary, Greater},
    {">=", Comparison, Expr::Binary, AtLeast},
    {"*", Product, Expr::Binary, Multiply},
    {"/", Product, Expr::Binary, Divide},
    {"div", Product, Expr::Binary, IntegerDivide},
    {"mod", Product, Expr::Binary, Modulo},
    {"==>", Implication, Expr::Lazy, Implies},
    {"or else", Disjunction, Expr::Lazy, Or},
    {"and then", Conjunction, Expr::Lazy, And},
    {"when", Sampling, Expr::Sample},
    {"|", Joining, Expr::Concatenate},
    {"++", Joining, Expr::Concatenate},
    {"||", BitwiseOr, Expr::Binary, BitOr},
    {"&&", BitwiseAnd, Expr::Binary, BitAnd},
    {"lsh", Shift, Expr::Binary, ShiftLeft},
    {"rsh", Shift, Expr::Binary, ShiftRight},
    {"^", Repetition, Expr::Repeat},
};

const Infix& infixFor(llvm::StringRef spelling) {
  return *llvm::find_if(infixes, [&](const Infix& row) { return row.spelling == spelling; });
}

} // namespace

class Builder::Grouper {
public:
  Grouper(Builder& builder, P::ExpressionContext* context)
      : builder_(builder), children_(context->children) {}

  /// The longest expression from here whose operators bind at least this tightly.
  const Expr* group(unsigned loosest) {
    const ir::Span start = builder_.at(static_cast<Rule*>(operand()->children[prefixes_])->start);
    if (builder_.depth_ >= limits::nesting)
      builder_.reporter_.overLimit(builder_.at(operand()->start), "the nesting here",
                                   limits::nesting);
    const llvm::SaveAndRestore deeper(builder_.depth_, builder_.depth_ + 1);
    const Expr* left = prefixed();
    while (position_ < children_.size()) {
      auto* context = static_cast<P::InfixContext*>(children_[position_]);
      const ir::Span at = builder_.at(context->start);
      llvm::StringRef spelling = at.text();
      if (context->start != context->stop)
        spelling = spelling == "or" ? "or else" : "and then";
      const Binding binding = infixFor(spelling).binding;
      if (binding < loosest)
        break;
      ++position_;
      const bool toTheRight = binding == Following || binding == Implication;
      const Expr* right = group(binding + (toTheRight ? 0 : 1));
      const Expr& made = builder_.infix(spelling, at, from(start), left, right);
      if (negated_ == left && divides(made))
        noteMinus(*left);
      left = &made;
    }
    return left;
  }

private:
  P::OperandContext* operand() const {
    return static_cast<P::OperandContext*>(children_[position_]);
  }

  /// Up to the end of the last operand that was read.
  ir::Span from(ir::Span start) const {
    return join(start, builder_.at(static_cast<Rule*>(children_[position_ - 1])->stop));
  }

  static bool divides(const Expr& expr) { return expr.op == IntegerDivide || expr.op == Modulo; }

  void noteMinus(const Expr& minus) { builder_.reporter_.note(Difference::Minus, minus.at); }

  const Expr* prefixed() {
    auto* context = as<P::PrefixContext>(operand()->children[prefixes_]);
    if (!context) {
      const Expr* result = builder_.operand(llvm::ArrayRef(operand()->children).slice(prefixes_));
      ++position_;
      prefixes_ = 0;
      return result;
    }
    ++prefixes_;
    Expr& made = builder_.leaf(Expr::Unary, context->start);
    Exprs operands;
    const Binding binding = describe(context, made, operands);
    const size_t start = position_;
    operands.push_back(group(binding));
    made.operands = builder_.keep(operands);
    made.whole = from(made.at);
    if (made.op != Negate)
      return &made;
    if (divides(made[0]) && position_ > start + 1)
      noteMinus(made);
    negated_ = &made;
    return &made;
  }

  /// Fills in all of a prefix form but its last operand, and says how far that reaches.
  Binding describe(P::PrefixContext* context, Expr& made, Exprs& operands) {
    const llvm::StringRef word = made.text;
    if (word == "not" || word == "!") {
      made.op = word == "not" ? Not : BitNot;
    } else if (word == "-") {
      made.op = Negate;
      return builder_.reporter_.followsJKind(Difference::Minus) ? Prefix : Product;
    } else if (word == "pre") {
      made.kind = Expr::Pre;
    } else if (word == "if" || word == "when") {
      made.kind = word == "if" ? Expr::If : Expr::When;
      for (antlr4::tree::ParseTree* child : context->children)
        if (auto* part = as<P::ExpressionContext>(child))
          operands.push_back(builder_.expression(part));
      return Else;
    } else if (context->groups()) {
      made.kind = word == "forall" ? Expr::Forall : Expr::Exists;
      builder_.split(context->groups(), made.names, made.types);
      return Quantifier;
    } else {
      auto* width = context->typeArguments();
      made.kind = Expr::Cast;
      made.types = builder_.keep<const TypeExpr*>(
          &builder_.namedType(builder_.name(word, made.at), width ? width->typeList() : nullptr));
      return word == "int" || word == "real" ? Prefix : SizedCast;
    }
    return Prefix;
  }

  Builder& builder_;
  const std::vector<antlr4::tree::ParseTree*>& children_;
  size_t position_ = 0; ///< Operands are at the even positions, and operators between them.
  size_t prefixes_ = 0; ///< How many of the current operand's prefixes have been read.
  const Expr* negated_ = nullptr;
};

Expr& Builder::infix(llvm::StringRef spelling, ir::Span at, ir::Span whole, const Expr* left,
                     const Expr* right) {
  const Infix& row = infixFor(spelling);
  Expr& made = make(row.kind, at, whole, {left, right});
  made.op = row.op;
  return made;
}

const Expr* Builder::expression(P::ExpressionContext* context) {
  return Grouper(*this, context).group(SizedCast);
}

} // namespace lusv::lustre
