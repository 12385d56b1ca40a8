#include "backend/realize/cube.h"

#include "backend/realize/terms.h"
#include "backend/smt/substitute.h"
#include "ir/tuning.h"
#include "passes/folder.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;
using Sum = std::map<Value, mpq_class>;

Sum plus(Sum sum, const mpq_class& factor, const Sum& more) {
  for (const auto& [term, coefficient] : more) {
    sum[term] += factor * coefficient;
    if (sum[term] == 0)
      sum.erase(term);
  }
  return sum;
}

Sum number(const mpq_class& value) { return plus({}, value, {{Value(), 1}}); }

} // namespace

llvm::SmallVector<Value> decisiveOperands(const ir::System& system, Solver& model, Value value) {
  const Op op = system.op(value);
  const llvm::ArrayRef<Value> operands = system.operands(value);
  if (op == Op::Ite)
    return {operands[0], operands[model.holds(operands[0]) ? 1 : 2]};
  if (op == Op::And || op == Op::Or)
    for (const Value operand : operands)
      if (model.holds(operand) == (op == Op::Or))
        return {operand};
  return llvm::SmallVector<Value>(operands);
}

void Cube::add(Value formula) {
  for (std::vector<Value> open{formula}; !open.empty();) {
    const Value value = open.back();
    open.pop_back();
    const Op op = system_.op(value);
    if (op == Op::Const || !seen_.insert(value).second)
      continue;
    const ir::Type type = isComparison(op) ? system_.type(system_.operand(value, 0)) : ir::Type();
    if (op >= Op::Not && op <= Op::Eq && type.isBool())
      llvm::append_range(open, decisiveOperands(system_, model_, value));
    else if (type.isExact())
      addComparison(value);
    else
      others_.insert(model_.holds(value) ? value : system_.make(Op::Not, value));
  }
}

const Sum& Cube::sumOf(Value term) {
  if (const auto known = sums_.find(term); known != sums_.end())
    return known->second;
  const Op op = system_.op(term);
  const llvm::ArrayRef<Value> operands = system_.operands(term);
  Sum sum{{term, 1}};
  if (op == Op::Const) {
    sum = number(numberOf(*system_.constant(term)));
  } else if (op == Op::Ite) {
    add(operands[0]);
    sum = sumOf(operands[model_.holds(operands[0]) ? 1 : 2]);
  } else if (op == Op::Add || op == Op::Sub) {
    sum = plus(sumOf(operands[0]), op == Op::Add ? 1 : -1, sumOf(operands[1]));
  } else if (op == Op::Neg) {
    sum = plus({}, -1, sumOf(operands[0]));
  } else if (op == Op::Mul && system_.constant(operands[1])) {
    sum = plus({}, numberOf(*system_.constant(operands[1])), sumOf(operands[0]));
  }
  return sums_[term] = std::move(sum);
}

void Cube::addComparison(Value comparison) {
  const Op op = system_.op(comparison);
  const llvm::ArrayRef<Value> sides = system_.operands(comparison);
  const bool holds = model_.holds(comparison);
  keep({plus(sumOf(sides[holds ? 0 : 1]), -1, sumOf(sides[holds ? 1 : 0])),
        op == Op::Eq              ? (holds ? Relation::Equal : Relation::Unequal)
        : (op == Op::Le) == holds ? Relation::AtMost
                                  : Relation::Below,
        system_.type(sides[0])});
}

/// With coefficients that are whole and have no common factor. Of two bounds on one sum, the weaker
/// goes.
void Cube::keep(Relation relation) {
  auto& [sum, kind, type] = relation;
  mpq_class constant = sum[Value()];
  sum.erase(Value());
  if (sum.empty())
    return;
  mpz_class top = 0, bottom = 1;
  for (const mpq_class& coefficient : llvm::make_second_range(sum)) {
    top = gcd(top, coefficient.get_num());
    bottom = lcm(bottom, coefficient.get_den());
  }
  const mpq_class factor = mpq_class(bottom) / top;
  sum = plus({}, factor, sum);
  constant *= factor;
  if (type.isInt() && kind == Relation::Unequal && constant.get_den() != 1)
    return;
  if (type.isInt() && kind <= Relation::Below) {
    mpz_class whole;
    (kind == Relation::Below ? mpz_fdiv_q : mpz_cdiv_q)(whole.get_mpz_t(), constant.get_num_mpz_t(),
                                                        constant.get_den_mpz_t());
    constant = whole + (kind == Relation::Below ? 1 : 0);
    kind = Relation::AtMost;
  }
  sum = plus(sum, 1, number(constant));
  for (Relation& other : relations_) {
    Sum gap = plus(sum, -1, other.sum);
    const mpq_class excess = gap[Value()];
    if (gap.size() > 1 || kind > Relation::Below || other.kind > Relation::Below)
      continue;
    if (excess > 0 || (excess == 0 && kind == Relation::Below))
      other = relation;
    return;
  }
  relations_.push_back(std::move(relation));
}

mpq_class Cube::valueOf(const Sum& sum) {
  mpq_class total;
  for (const auto& [term, coefficient] : sum)
    total += term ? coefficient * numberOf(model_.value(term)) : coefficient;
  return total;
}

Value Cube::termOf(const Sum& sum, ir::Type type) {
  const auto constant = [&](const mpq_class& value) {
    return system_.makeConstant(scalarOf(type, value));
  };
  Value total;
  for (const bool isNegative : {false, true}) {
    for (const auto& [term, coefficient] : sum) {
      if (!term || (coefficient < 0) != isNegative)
        continue;
      const Value part = passes::Folder(system_).make(Op::Mul, {term, constant(abs(coefficient))});
      total = total        ? system_.make(isNegative ? Op::Sub : Op::Add, {total, part})
              : isNegative ? system_.make(Op::Neg, part)
                           : part;
    }
  }
  const Value rest = constant(sum.contains(Value()) ? sum.at(Value()) : 0);
  return total ? passes::Folder(system_).make(Op::Add, {total, rest}) : rest;
}

/// Its first coefficient is positive, so that a literal and its negation share their atom.
Value Cube::literalOf(const Relation& relation) {
  Sum sum = relation.sum;
  const mpq_class constant = sum[Value()];
  sum.erase(Value());
  const int sign = sum.begin()->second < 0 ? -1 : 1;
  const bool isOrder = relation.kind <= Relation::Below, isMirrored = isOrder && sign < 0;
  const bool isStrict = isOrder && (relation.kind == Relation::Below) != isMirrored;
  const bool steps = isStrict && relation.type.isInt();
  const Value atom =
      system_.make(!isOrder             ? Op::Eq
                   : isStrict && !steps ? Op::Lt
                                        : Op::Le,
                   {termOf(plus({}, sign, sum), relation.type),
                    termOf(number(-sign * constant - (steps ? 1 : 0)), relation.type)});
  return isMirrored || relation.kind == Relation::Unequal ? system_.make(Op::Not, atom) : atom;
}

std::vector<Value> Cube::literals() {
  llvm::SetVector<Value, std::vector<Value>> all = others_;
  for (const Relation& relation : relations_)
    all.insert(literalOf(relation));
  return all.takeVector();
}

/// Makes relations among integers of those that have this one cast to a real.
void Cube::roundBounds(Value integer) {
  const Value cast = system_.make(Op::ToReal, integer);
  std::vector<Relation> own;
  std::erase_if(relations_, [&](const Relation& each) {
    return each.sum.contains(cast) && (own.push_back(each), true);
  });
  passes::Folder fold(system_);
  for (const auto& [sum, kind, type] : own) {
    const Sum bound = plus({{cast, 1}}, -1 / sum.at(cast), sum);
    const Value floor = fold.make(Op::Floor, termOf(bound, type));
    const Value ceiling =
        fold.make(Op::Neg, fold.make(Op::Floor, termOf(plus({}, -1, bound), type)));
    const Value isAtMost = fold.make(Op::Le, {integer, floor});
    const Value isAtLeast = fold.make(Op::Le, {ceiling, integer});
    const bool isUpper = sum.at(cast) > 0;
    const Value isEqual = fold.all({isAtMost, isAtLeast});
    add(std::array{isUpper ? isAtMost : isAtLeast, fold.negate(isUpper ? isAtLeast : isAtMost),
                   isEqual, fold.negate(isEqual)}[kind]);
  }
}

Value Cube::eliminate(Value variable) {
  const ir::Type type = system_.type(variable);
  if (type.isInt())
    roundBounds(variable);
  const auto reads = [&](Value term) {
    return term && !readAmong(system_, term, variable).empty();
  };
  std::vector<Value> literals;
  others_.remove_if([&](Value each) { return reads(each) && (literals.push_back(each), true); });
  bool isPlain = literals.empty();
  std::vector<Relation> own;
  std::erase_if(relations_, [&](const Relation& relation) {
    const bool isHidden = llvm::any_of(llvm::make_first_range(relation.sum),
                                       [&](Value each) { return each != variable && reads(each); });
    isPlain &= !isHidden;
    return (isHidden || relation.sum.contains(variable)) && (own.push_back(relation), true);
  });
  const auto divides = [&](const Relation& each) {
    return type.isReal() || abs(each.sum.at(variable)) == 1;
  };
  const auto solved = [&](const Relation& each) {
    return plus({{variable, 1}}, -1 / each.sum.at(variable), each.sum);
  };
  for (const Relation& equation : isPlain ? own : std::vector<Relation>()) {
    if (equation.kind != Relation::Equal || !divides(equation))
      continue;
    for (const auto& [sum, kind, unused] : own)
      keep({plus(sum, -sum.at(variable) / equation.sum.at(variable), equation.sum), kind, type});
    return termOf(solved(equation), type);
  }
  if (!isPlain || !llvm::all_of(own, divides)) {
    for (const Relation& relation : own)
      literals.push_back(literalOf(relation));
    return askSolver(variable, literals);
  }
  std::array<std::vector<Bound>, 2> bounds;
  for (const Relation& each : own) {
    const bool isTurned = each.kind == Relation::Unequal && valueOf(each.sum) > 0;
    const bool isUpper = (each.sum.at(variable) > 0) != isTurned;
    const bool steps = each.kind == Relation::Unequal && type.isInt();
    bounds[isUpper ? 1 : 0].push_back({plus(solved(each), steps ? 1 : 0, number(isUpper ? -1 : 1)),
                                       each.kind != Relation::AtMost && !steps});
  }
  return between(std::move(bounds), type);
}

Value Cube::askSolver(Value variable, llvm::ArrayRef<Value> literals) {
  const Value all = system_.all(literals);
  Value term = system_.makeConstant(model_.value(variable));
  try {
    if (const Value better = model_.witnesses(all, variable)[0];
        model_.holds(substitute(system_, all, {{variable, better}})))
      term = better;
  } catch (const Inexpressible&) { // NOLINT(bugprone-empty-catch): its value will do.
  }
  add(substitute(system_, all, {{variable, term}}));
  return term;
}

/// Fourier and Motzkin's step, on the lower and the upper bounds. Where that would give too many
/// literals, the model picks the tightest of each.
Value Cube::between(std::array<std::vector<Bound>, 2> bounds, ir::Type type) {
  const auto order = [&](const Sum& low, const Sum& high, bool isStrict) {
    keep({plus(low, -1, high), isStrict ? Relation::Below : Relation::AtMost, type});
  };
  const bool isMany = bounds[0].size() * bounds[1].size() > tuning::gameMostResolvents;
  passes::Folder fold(system_);
  std::array<Value, 2> tightest;
  for (const int side : {0, 1}) {
    const int sign = side == 0 ? 1 : -1;
    if (isMany) {
      const Bound best = std::ranges::max(bounds[side], {}, [&](const Bound& each) {
        return std::pair<mpq_class, bool>(sign * valueOf(each.sum), each.isStrict);
      });
      for (const Bound& other : std::exchange(bounds[side], {best}))
        order(plus({}, sign, other.sum), plus({}, sign, best.sum),
              other.isStrict && !best.isStrict);
    }
    hasCases |= bounds[side].size() > 1;
    for (const Bound& bound : bounds[side]) {
      const Value own = termOf(bound.sum, type), other = tightest[side] ? tightest[side] : own;
      const Value isLess = fold.make(Op::Lt, {own, other});
      tightest[side] =
          fold.make(Op::Ite, {isLess, side == 0 ? other : own, side == 0 ? own : other});
    }
  }
  for (const Bound& low : bounds[0])
    for (const Bound& high : bounds[1])
      order(low.sum, high.sum, low.isStrict || high.isStrict);

  for (const int side : {0, 1})
    if (tightest[side] && llvm::none_of(bounds[side], std::mem_fn(&Bound::isStrict)))
      return tightest[side];
  if (tightest[0] && tightest[1])
    return fold.make(Op::Mul, {fold.make(Op::Add, tightest), termOf(number({1, 2}), type)});
  if (!tightest[0] && !tightest[1])
    return termOf({}, type);
  return fold.make(Op::Add,
                   {tightest[tightest[0] ? 0 : 1], termOf(number(tightest[0] ? 1 : -1), type)});
}

} // namespace lusv::backend
