#include "backend/lookahead/accelerate.h"

#include "backend/realize/approach.h"
#include "ir/cone.h"

#include <llvm/ADT/MapVector.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;
using Move = std::vector<std::pair<Value, Value>>;

class Accelerator {
public:
  Accelerator(Terrain& terrain, const Question& question, Solver& model,
              llvm::ArrayRef<Value> spare)
      : terrain_(terrain), system_(terrain.system), fold_(terrain.fold), question_(question),
        model_(model), base_(question.layers.back()), into_(base_.into), spare_(spare) {
    into_.push_back(question.layers.size() - 1);
  }

  /// A term that aims at the layer may be out of range further off, where the model's value is not.
  std::optional<Layer> ofOneMove() {
    std::vector moves{base_.inputs, base_.inputs};
    for (auto& [input, term] : moves[1])
      term = system_.makeConstant(model_.value(input));
    moves.resize(moves[0] == moves[1] ? 1 : 2);
    for (const Move& move : moves)
      for (const Value literal : literalsOf(base_))
        for (const Approach& approach : approaches(literal))
          if (std::optional<Layer> wider = along(move, literal, approach))
            return wider;
    return std::nullopt;
  }

  /// Where the layer leads, through others, to one that differs from it only in a bound.
  std::optional<Layer> ofCycle() {
    std::vector<uint32_t> cycle{static_cast<uint32_t>(question_.layers.size() - 1)};
    while (cycle.size() <= tuning::leapLongestPeriod) {
      const Layer& last = question_.layers[cycle.back()];
      if (last.rank || last.into.empty())
        break;
      const std::vector<Value> theirs = literalsOf(question_.layers[last.into[0]]);
      std::vector<Value> own = literalsOf(base_);
      const bool isAlike = own.size() == theirs.size();
      llvm::erase_if(own, [&](Value each) { return llvm::is_contained(theirs, each); });
      if (cycle.size() > 1 && isAlike && own.size() == 1)
        if (const Value before = counterpart(own[0], theirs))
          return around(cycle, own[0], before);
      cycle.push_back(last.into[0]);
    }
    return std::nullopt;
  }

private:
  Value number(ir::Type type, const mpq_class& value) {
    return system_.makeConstant(scalarOf(type, value));
  }

  std::vector<Value> literalsOf(const Layer& layer) const {
    return system_.op(layer.states) == Op::And ? system_.operands(layer.states).vec()
                                               : std::vector{layer.states};
  }

  /// Between machine integers, the distance is one too.
  std::vector<Approach> approaches(Value literal) {
    std::vector<Approach> all = approachesTo(system_, literal);
    for (Approach& each : all)
      if (system_.op(each.distance) == Op::UToInt)
        each.distance = system_.operand(each.distance, 0);
    return all;
  }

  /// The one among them that says the same as the literal, but for a constant.
  Value counterpart(Value literal, llvm::ArrayRef<Value> others) const {
    const auto shape = [&](Value each) {
      const bool isNegated = system_.op(each) == Op::Not;
      const Value atom = isNegated ? system_.operand(each, 0) : each;
      llvm::SmallVector<Value> sides(system_.operands(atom));
      llvm::erase_if(sides, [&](Value side) { return system_.constant(side) != nullptr; });
      return std::tuple(isNegated, system_.op(atom), sides);
    };
    const auto* found =
        llvm::find_if(others, [&](Value each) { return shape(each) == shape(literal); });
    return found == others.end() ? Value() : *found;
  }

  /// By how much the move lowers the term, in the model.
  mpq_class fall(const Move& move, Value term) {
    return numberOf(
        model_.value(fold_.make(Op::Sub, {term, terrain_.under(move, terrain_.next(term))})));
  }

  std::optional<Layer> along(const Move& move, Value moving, const Approach& approach) {
    const Value distance = approach.distance;
    const ir::Type type = system_.type(distance);
    mpq_class stride = fall(move, distance);
    // A quotient may fall everywhere but at its limit.
    if (stride == 0 && llvm::any_of(ir::stepCone(system_, distance),
                                    [&](Value each) { return system_.op(each) == Op::Div; }))
      stride = 1;
    if (stride < 1)
      return std::nullopt;
    std::vector<Value> plain = literalsOf(base_);
    std::erase(plain, moving);
    plain.insert(plain.begin(), approach.bound);
    if (std::optional<Layer> wider = attempt(move, plain, distance, stride))
      return wider;
    if (system_.op(moving) != Op::Eq) {
      // A move that suits the states beyond the bound may overshoot from those within it.
      plain[0] = fold_.negate(moving);
      return attempt(move, plain, distance, stride);
    }
    if (type.isBitVec())
      return std::nullopt;

    // The states on the line that leads here: a whole number of strides off, with each other
    // comparison as far off as it moves in that many.
    std::vector<Value> onLine{approach.bound};
    if (type.isInt() && stride != 1)
      onLine.push_back(fold_.make(
          Op::Eq, {fold_.make(Op::Mod, {distance, number(type, stride)}), number(type, 0)}));
    for (const Value literal : llvm::drop_begin(plain))
      onLine.push_back(shifted(literal, move, distance, stride));
    return onLine == plain ? std::nullopt : attempt(move, onLine, distance, stride);
  }

  Value shifted(Value literal, const Move& move, Value distance, const mpq_class& stride) {
    const ir::Type type = system_.type(distance);
    const Op op = system_.op(literal);
    if (op == Op::Not)
      return fold_.negate(shifted(system_.operand(literal, 0), move, distance, stride));
    if (!isComparison(op) || system_.type(system_.operand(literal, 0)) != type)
      return literal;
    const Value gap = fold_.make(Op::Sub, system_.operands(literal));
    const mpq_class own = fall(move, gap);
    return own == 0 ? literal
                    : fold_.make(op, {fold_.make(Op::Mul, {gap, number(type, stride)}),
                                      fold_.make(Op::Mul, {distance, number(type, own)})});
  }

  /// Each layer of the cycle is widened, and keeps its move. The rank counts the steps to come.
  std::optional<Layer> around(llvm::ArrayRef<uint32_t> cycle, Value moving, Value before) {
    llvm::append_range(into_, cycle);
    llvm::append_range(into_, question_.layers[cycle.back()].into);
    for (const auto [way, approach] : llvm::enumerate(approaches(moving))) {
      const ir::Type type = system_.type(approach.distance);
      const mpq_class stride = numberOf(
          model_.value(fold_.make(Op::Sub, {approaches(before)[way].distance, approach.distance})));
      if (stride < 1 || type.isBitVec())
        continue;
      std::vector<Value> phases;
      llvm::MapVector<Value, Value> terms;
      Value rank;
      for (const uint32_t position : cycle) {
        const Layer& layer = question_.layers[position];
        std::vector<Value> literals = literalsOf(layer);
        const Value own = counterpart(moving, literals);
        if (!own)
          return std::nullopt;
        const auto [bound, distance] = approaches(own)[way];
        std::ranges::replace(literals, own, bound);
        const Value isHere = phases.emplace_back(fold_.all(literals));
        const auto choose = [&](Value here, Value& chosen) {
          chosen = chosen ? fold_.make(Op::Ite, {isHere, here, chosen}) : here;
        };
        choose(fold_.make(Op::Add, {fold_.make(Op::Mul, {distance, number(type, cycle.size())}),
                                    number(type, cycle.size() - phases.size())}),
               rank);
        for (const auto& [input, term] : layer.inputs)
          choose(term, terms[input]);
      }
      if (std::optional<Layer> wider = attempt({terms.begin(), terms.end()}, {fold_.any(phases)},
                                               rank, stride * cycle.size()))
        return wider;
    }
    return std::nullopt;
  }

  /// If not, the asker has a state that shows why.
  bool isLayer(const Move& move, Value states, Value rank) {
    std::vector<Value> ends{terrain_.goal(question_, Side::Certain)};
    for (const uint32_t earlier : into_)
      ends.push_back(terrain_.next(question_.layers[earlier].states));
    ends.push_back(
        fold_.all({terrain_.next(states), hasFallen(system_, rank, terrain_.next(rank))}));
    const Value leads = fold_.all({terrain_.now(question_.guard), fold_.any(ends)});
    return !asker_.isPossible({states, fold_.negate(terrain_.under(move, leads))});
  }

  /// A literal that one step did not need may be needed for many, so those come back one by one.
  std::optional<Layer> attempt(const Move& move, std::vector<Value> literals, Value rank,
                               const mpq_class& stride) {
    Value states = fold_.all(literals);
    while (!isLayer(move, states, rank)) {
      const auto* broken =
          llvm::find_if(spare_, [&](Value each) { return !asker_.answer().holds(each); });
      if (broken == spare_.end()) {
        states = upToObstacle(move, states, rank, stride);
        break;
      }
      literals.push_back(*broken);
      states = fold_.all(literals);
    }
    if (!states || !asker_.isPossible({states, fold_.negate(base_.states)}))
      return std::nullopt;
    return Layer{states, move, into_, rank};
  }

  /// The asker has a state that spoils the layer. Gives the states that are nearer than any such,
  /// by bisection; or no value, if one is within a few strides.
  Value upToObstacle(const Move& move, Value states, Value rank, const mpq_class& stride) {
    const ir::Type type = system_.type(rank);
    const auto spoiler = [&] {
      const ir::Scalar far = asker_.answer().value(rank);
      return mpz_class((type.isBitVec() ? ir::toInteger(far.bits(), false) : numberOf(far)) /
                       stride);
    };
    const auto within = [&](const mpz_class& strides) {
      return fold_.all({states, fold_.make(type.isBitVec() ? Op::ULe : Op::Le,
                                           {rank, number(type, strides * stride)})});
    };
    mpz_class good = 2, bad = spoiler() + 1;
    if (bad <= good + 1 || !isLayer(move, within(good), rank))
      return {};
    for (mpz_class tried = bad - 2; good + 1 < bad; tried = (good + bad) / 2) {
      if (isLayer(move, within(tried), rank))
        good = tried;
      else
        bad = std::min<mpz_class>(tried, spoiler() + 1);
    }
    return within(good);
  }

  Terrain& terrain_;
  ir::System& system_;
  passes::Folder& fold_;
  const Question& question_;
  Solver& model_;
  const Layer& base_;
  std::vector<uint32_t> into_;
  llvm::ArrayRef<Value> spare_;
  Asker asker_ = terrain_.asker();
};

} // namespace

std::optional<Layer> accelerate(Terrain& terrain, const Question& question, Solver& model,
                                llvm::ArrayRef<Value> spare) try {
  std::optional<Layer> wider = Accelerator(terrain, question, model, spare).ofOneMove();
  return wider ? wider : Accelerator(terrain, question, model, {}).ofCycle();
} catch (const Inexpressible&) {
  return std::nullopt;
}

} // namespace lusv::backend
