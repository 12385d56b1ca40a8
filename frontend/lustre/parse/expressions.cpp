// Groups a flat run of operands and operators by how tightly each operator binds.
#include "frontend/lustre/parse/builder.h"

namespace lusv::lustre {
namespace {

// clang-format off
enum Binding : uint8_t {
  SizedCast, Sampling, Else, Following, Quantifier, Implication, Disjunction, Conjunction,
  Comparison, Sum, Product, Joining, BitwiseOr, BitwiseAnd, Shift, Prefix, Repetition,
};
// clang-format on

struct Infix {
  llvm::StringRef spelling; ///< Without white space.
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
    {"orelse", Disjunction, Expr::Lazy, Or},
    {"andthen", Conjunction, Expr::Lazy, And},
    {"when", Sampling, Expr::Sample},
    {"|", Joining, Expr::Concatenate},
    {"++", Joining, Expr::Concatenate},
    {"||", BitwiseOr, Expr::Binary, BitOr},
    {"&&", BitwiseAnd, Expr::Binary, BitAnd},
    {"lsh", Shift, Expr::Binary, ShiftLeft},
    {"rsh", Shift, Expr::Binary, ShiftRight},
    {"^", Repetition, Expr::Repeat},
};

} // namespace

class Builder::Grouper {
public:
  Grouper(Builder& builder, P::ExpressionContext* context)
      : builder_(builder), children_(context->children) {}

  /// The longest expression from here whose operators bind at least this tightly.
  const Expr* group(unsigned loosest) {
    const Nesting nesting(builder_.depth_, builder_.reporter_, builder_.at(operand()->getStart()));
    const Expr* left = prefixed();
    while (position_ < children_.size()) {
      auto* context = static_cast<P::InfixContext*>(children_[position_]);
      const std::string spelling = context->getText();
      const Infix& infix =
          *llvm::find_if(infixes, [&](const Infix& row) { return row.spelling == spelling; });
      if (infix.binding < loosest)
        break;
      ++position_;
      const bool toTheRight = infix.binding == Following || infix.binding == Implication;
      const Expr* right = group(infix.binding + (toTheRight ? 0 : 1));
      Expr& made = builder_.make(infix.kind, context->getStart(), {left, right});
      made.op = infix.op;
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

  static bool divides(const Expr& expr) { return expr.op == IntegerDivide || expr.op == Modulo; }

  void noteMinus(const Expr& minus) {
    builder_.reporter_.dialectsDiffer(minus.at, "'-a div b' and '-a mod b' negate the result",
                                      "'-a div b' and '-a mod b' negate a");
  }

  const Expr* prefixed() {
    auto* context = dynamic_cast<P::PrefixContext*>(operand()->children[prefixes_]);
    if (!context) {
      const Expr* result = builder_.operand(operand());
      ++position_;
      prefixes_ = 0;
      return result;
    }
    ++prefixes_;
    Expr& made = builder_.make(Expr::Unary, context->getStart());
    const Binding binding = describe(context, made);
    const size_t start = position_;
    made.operands.push_back(group(binding));
    if (made.op != Negate)
      return &made;
    if (divides(made[0]) && position_ > start + 1)
      noteMinus(made);
    negated_ = &made;
    return &made;
  }

  /// Fills in all of a prefix form but its last operand, and says how far that reaches.
  Binding describe(P::PrefixContext* context, Expr& made) {
    const std::string& word = made.text;
    if (word == "not" || word == "!") {
      made.op = word == "not" ? Not : BitNot;
    } else if (word == "-") {
      made.op = Negate;
      return builder_.dialect_ == Dialect::Kind2 ? Product : Prefix;
    } else if (word == "pre") {
      made.kind = Expr::Pre;
    } else if (word == "if" || word == "when") {
      made.kind = word == "if" ? Expr::If : Expr::When;
      for (P::ExpressionContext* part : context->expression())
        made.operands.push_back(builder_.expression(part));
      return Else;
    } else if (context->groups()) {
      made.kind = word == "forall" ? Expr::Forall : Expr::Exists;
      for (const Variable& bound : builder_.variables(context->groups())) {
        made.names.push_back(bound.name);
        made.types.push_back(bound.type);
      }
      return Quantifier;
    } else {
      auto* width = context->typeArguments();
      made.kind = Expr::Cast;
      made.types = {builder_.namedType({word, made.at}, width ? width->typeList() : nullptr)};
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

Expr& Builder::make(Expr::Kind kind, const antlr4::Token* token,
                    std::vector<const Expr*> operands) {
  Expr& made = ast_.exprs.emplace_back(kind, Operator::None, at(token), token->getText(),
                                       std::move(operands));
  ++uses_->operations;
  if (!uses_->memory && (kind == Expr::Arrow || (kind == Expr::Unary && made.text == "pre")))
    uses_->memory = made.at;
  return made;
}

const Expr* Builder::expression(P::ExpressionContext* context) {
  return Grouper(*this, context).group(SizedCast);
}

} // namespace lusv::lustre
