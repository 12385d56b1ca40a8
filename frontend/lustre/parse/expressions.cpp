// Groups a flat run of operands and operators by how tightly each operator binds.
#include "frontend/lustre/limits.h"
#include "frontend/lustre/parse/builder.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lusv::lustre {
namespace {

// clang-format off
enum Binding : uint8_t {
  SizedCast, BranchSampling, Else, Following, Quantifier, Implication, Disjunction, Conjunction,
  Comparison, Sum, Product, Joining, BitwiseOr, BitwiseAnd, Shift, Raising, Sampling, Prefix,
  Repetition, Delay, Nothing,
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
    {"fby", Delay, Expr::Arrow},
    {"%", Product, Expr::Binary, Modulo},
    {"**", Raising, Expr::Power},
    {"in", Comparison, Expr::Member},
};

const Infix& infixFor(llvm::StringRef spelling) {
  return *llvm::find_if(infixes, [&](const Infix& row) { return row.spelling == spelling; });
}

} // namespace

class Builder::Grouper {
public:
  Grouper(Builder& builder, Rule* context, Binding sampling = Sampling)
      : builder_(builder), children_(context->children), sampling_(sampling) {}

  /// The longest expression from here whose operators bind at least this tightly.
  const Expr* group(unsigned loosest) {
    const ir::Span start = builder_.at(static_cast<Rule*>(operand()->children[prefixes_])->start);
    if (builder_.depth_ >= limits::nesting)
      builder_.reporter_.overLimit(builder_.at(operand()->start), "the nesting here",
                                   limits::nesting);
    const llvm::SaveAndRestore deeper(builder_.depth_, builder_.depth_ + 1);
    const Expr* left = prefixed(loosest);
    while (position_ < children_.size()) {
      auto* context = static_cast<Rule*>(children_[position_]);
      const ir::Span at = builder_.at(context->start);
      llvm::StringRef spelling = at.text();
      if (context->start != context->stop)
        spelling = spelling == "or" ? "or else" : "and then";
      Binding binding = infixFor(spelling).binding;
      if (binding == Sampling && loosest <= Sampling && !nearest_)
        nearest_ = left;
      binding = binding == Sampling ? sampling_ : binding;
      if (binding < loosest)
        break;
      ++position_;
      const bool toTheRight = binding == Following || binding == Implication || binding == Delay;
      const Expr* right = group(binding + (toTheRight ? 0 : 1));
      Expr& made = builder_.infix(spelling, at, from(start), left, right);
      builder_.hasClocks_ |= binding == Sampling;
      if (binding == BranchSampling && nearest_ != left)
        builder_.looseSamples_.emplace_back(&made, const_cast<Expr*>(nearest_));
      warnOfMix(left, spelling);
      if (binding == Delay)
        delays_.insert(&made);
      else if (binding != Following)
        warnOfMix(right, spelling);
      if (negated_ == left && divides(made))
        noteMinus(*left);
      left = &made;
    }
    return left;
  }

private:
  P::OperandContext* operand() const {
    return held_ ? held_ : static_cast<P::OperandContext*>(children_[position_]);
  }

  /// Up to the end of the last operand that was read.
  ir::Span from(ir::Span start) const {
    return join(start, builder_.at(static_cast<Rule*>(children_[position_ - 1])->stop));
  }

  static bool divides(const Expr& expr) { return expr.op == IntegerDivide || expr.op == Modulo; }

  void noteMinus(const Expr& minus) { builder_.reporter_.note(Difference::Minus, minus.at); }

  /// In other synchronous languages `fby` binds loosely.
  void warnOfMix(const Expr* operand, llvm::StringRef other) const {
    if (delays_.contains(operand))
      builder_.reporter_.diagnostics.warning(operand->at, "'fby' binds more tightly than '" +
                                                              other + "', as in Lustre V6; write " +
                                                              "brackets to say what is meant");
  }

  /// Whether the rest of this operand is a number, and `fby` follows it.
  bool startsDelay() const {
    const antlr4::Token* rest = static_cast<Rule*>(operand()->children[prefixes_])->start;
    return rest == operand()->stop && position_ + 1 < children_.size() &&
           (rest->getType() == P::Integer || rest->getType() == P::Real) &&
           builder_.at(static_cast<Rule*>(children_[position_ + 1])).text() == "fby";
  }

  const Expr* prefixed(unsigned loosest) {
    auto* next = static_cast<Rule*>(operand()->children[prefixes_]);
    if (next->getRuleIndex() == P::RulePrimary) {
      const Expr* result = builder_.operand(llvm::ArrayRef(operand()->children).slice(prefixes_));
      ++position_;
      prefixes_ = 0;
      held_ = nullptr;
      return result;
    }
    auto* held = as<P::HeldContext>(next);
    prefixes_ = held ? 0 : prefixes_ + 1;
    held_ = held ? held->operand() : held_;
    Expr& made = builder_.leaf(held ? Expr::Call : Expr::Unary, next->start);
    Exprs operands;
    Binding binding =
        held ? Prefix : describe(static_cast<P::PrefixContext*>(next), made, operands);
    if (made.op == Negate)
      binding = startsDelay() ? Nothing : loosest == Delay ? Prefix : binding;
    const size_t start = position_;
    operands.push_back(group(binding));
    if (binding != Else && binding != Quantifier)
      warnOfMix(operands.back(), made.text);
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
    } else if (word == "if" || word == "when" || word == "with") {
      made.kind = word == "if" ? Expr::If : word == "when" ? Expr::When : Expr::With;
      for (antlr4::tree::ParseTree* child : context->children)
        if (auto* part = as<P::ExpressionContext>(child))
          operands.push_back(builder_.expression(part));
      return Else;
    } else if (context->groups()) {
      made.kind = word == "forall" ? Expr::Forall : Expr::Exists;
      builder_.split(builder_.variables(context->groups()), made.names, made.types);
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
  P::OperandContext* held_ = nullptr; ///< The rest of the current operand, after a `current`.
  Binding sampling_;
  const Expr* negated_ = nullptr;
  const Expr* nearest_ = nullptr;            ///< What the first `when` samples if it binds tightly.
  llvm::SmallPtrSet<const Expr*, 2> delays_; ///< Each `fby` with no brackets around it.
};

Expr& Builder::infix(llvm::StringRef spelling, ir::Span at, ir::Span whole, const Expr* left,
                     const Expr* right) {
  const Infix& row = infixFor(spelling);
  Exprs operands{left, row.binding == Delay ? &make(Expr::Pre, at, whole, right) : right};
  if (row.kind == Expr::Power)
    operands.push_back(operation("*", 2, at));
  Expr& made = make(row.kind, at, whole, operands);
  made.op = row.op;
  ast_.hasSetSyntax |= row.kind == Expr::Member;
  return made;
}

const Expr* Builder::expression(Rule* context) { return Grouper(*this, context).group(SizedCast); }

/// Kind 2's `when` takes all of a branch, if what follows it can be the selector's clock.
const Expr* Builder::branch(P::ExpressionContext* context, const Expr& selector) {
  while (context->children.size() == 1 && context->operand(0)->children.size() == 1) {
    P::PrimaryContext* only = context->operand(0)->primary();
    if (!only || only->children.size() != 3 || at(only->start).text() != "(" ||
        only->list()->children.size() != 1)
      break;
    context = only->list()->expression(0);
  }
  llvm::SmallVector<llvm::StringRef> signs;
  for (P::InfixContext* each : context->infix())
    signs.push_back(at(each).text());
  const bool endsInName =
      as<P::NameContext>(context->children.back()->children[0]->children[0]) != nullptr;
  if (llvm::count(signs, "when") != 1 ||
      (selector.kind == Expr::Variable && signs.back() != "when" &&
       !(signs.end()[-2] == "when" && signs.back() == "=" && endsInName)))
    return expression(context);
  const Expr* result = Grouper(*this, context, BranchSampling).group(SizedCast);
  hasClocks_ |= result->kind != Expr::Sample;
  return result;
}

/// Turns `(a + b) when c` into `a + (b when c)`, in place.
void Builder::tightenBranches() {
  for (const auto& [sample, nearest] : std::exchange(looseSamples_, {})) {
    const Expr whole = (*sample)[0];
    const Expr* operand = new (ast_.arena.Allocate<Expr>()) Expr(*nearest);
    *nearest = *sample;
    nearest->whole.begin = operand->whole.begin;
    nearest->operands = keep(Exprs{operand, sample->operands[1]});
    *sample = whole;
  }
}

} // namespace lusv::lustre
