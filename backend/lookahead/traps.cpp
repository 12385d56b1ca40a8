#include "backend/lookahead/traps.h"

#include "backend/lookahead/layers.h"
#include "backend/realize/terms.h"
#include "backend/smt/substitute.h"
#include "ir/cone.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// Says which formulas over the latches hold in one state.
class Valuation {
public:
  Valuation(Terrain& terrain, const State& state) : system_(terrain.system) {
    for (const auto [latch, value] : llvm::zip_equal(terrain.latches, state))
      images_[latch] = system_.makeConstant(value);
  }
  bool holds(Value formula) {
    return substitute(system_, formula, images_) == system_.boolean(true);
  }

private:
  ir::System& system_;
  ir::ValueMap images_;
};

/// Chooses, among formulas that hold in a state, a few whose conjunction is a trap.
class Chooser {
public:
  Chooser(Terrain& terrain, const Question& question, const State& state)
      : terrain_(terrain), system_(terrain.system), fold_(terrain.fold), state_(state),
        valuation_(terrain, state), goal_(terrain.goal(question, Side::Possible)),
        asker_(terrain.asker()) {
    asker_.add(terrain.now(question.guard));
  }

  /// No value if no choice among the formula's conjuncts, and plain facts of the state, is a trap.
  Value choose(Value formula) {
    const std::vector<Value> parts = conjunctsOf(system_, formula);
    llvm::SetVector<Value, std::vector<Value>> facts = literals(formula);
    std::vector<Value> chosen(facts.begin(), facts.end());
    if (!sieve(chosen)) {
      for (const Value part : parts)
        if (readAmong(system_, part, terrain_.inputs).empty() && valuation_.holds(part))
          facts.insert(part);
      chosen = facts.takeVector();
      if (!sieve(chosen))
        return {};
    }
    std::ranges::stable_sort(chosen, std::greater(), [&](Value each) { return weight(each); });
    const uint64_t until = terrain_.smt.work() + tuning::lookaheadTrapBudget;
    // Heavy ones go first, and in runs that grow while that succeeds.
    std::vector<Value> open = chosen;
    for (size_t run = 1; !open.empty() && terrain_.smt.work() < until;) {
      const auto tried = llvm::ArrayRef(open).take_front(run);
      std::vector<Value> fewer = chosen;
      llvm::erase_if(fewer, [&](Value each) { return llvm::is_contained(tried, each); });
      if (sieve(fewer)) {
        chosen = std::move(fewer);
        llvm::erase_if(open, [&](Value each) { return !llvm::is_contained(chosen, each); });
        run *= 2;
      } else if (std::exchange(run, 1) == 1) {
        open.erase(open.begin());
      }
    }
    std::ranges::reverse(chosen);
    preferValues(chosen);
    return system_.all(chosen);
  }

private:
  /// One value of a latch reads better than several facts about it, where that will do.
  void preferValues(std::vector<Value>& chosen) {
    const std::vector<Value> values = terrain_.equations(terrain_.latches, state_);
    for (const auto [latch, equation] : llvm::zip(terrain_.latches, values)) {
      std::vector<Value> others = chosen;
      llvm::erase_if(others, [&](Value each) {
        return readAmong(system_, each, terrain_.latches) == std::vector{latch};
      });
      others.insert(others.begin(), equation);
      if (others.size() < chosen.size() && sieve(others))
        chosen = std::move(others);
    }
  }

  /// A flag says most, and one value of a number least.
  size_t weight(Value formula) const {
    const Value atom = system_.op(formula) == Op::Not ? system_.operand(formula, 0) : formula;
    return 4 * ir::stepCone(system_, atom).size() + (system_.op(formula) == Op::Eq ? 2 : 0) +
           (bounds_.contains(formula) ? 1 : 0);
  }

  /// The comparisons that the formula and the goal make, and each latch's value and bounds.
  llvm::SetVector<Value, std::vector<Value>> literals(Value formula) {
    llvm::SetVector<Value, std::vector<Value>> found;
    const std::vector<Value> cone = ir::stepCone(system_, {formula, goal_});
    const std::vector<bool> isOfState = ir::readsOnly(system_, terrain_.latches);
    for (const Value value : cone)
      if (isOfState[value.id] && isComparison(system_.op(value)))
        found.insert(valuation_.holds(value) ? value : fold_.negate(value));
    const std::vector<Value> values = terrain_.equations(terrain_.latches, state_);
    for (const auto [latch, value, equation] : llvm::zip(terrain_.latches, state_, values)) {
      if (terrain_.now(latch) != latch)
        continue;
      found.insert(equation);
      const Value constant = system_.makeConstant(value);
      for (const auto& sides : {std::array{latch, constant}, std::array{constant, latch}})
        if (value.type().isExact() && found.insert(fold_.make(Op::Le, sides)))
          bounds_.insert(found.back());
    }
    return found;
  }

  /// Drops those that a step can break, until none can. Returns whether the rest exclude the goal.
  bool sieve(std::vector<Value>& formulas) {
    for (;;) {
      std::vector<Value> asked = formulas, escapes{goal_};
      for (const Value each : formulas)
        escapes.push_back(fold_.negate(terrain_.next(each)));
      asked.push_back(fold_.any(escapes));
      if (!asker_.isPossible(asked))
        return true;
      Solver& model = asker_.answer();
      if (model.holds(goal_) || std::erase_if(formulas, [&](Value each) {
                                  return !model.holds(terrain_.next(each));
                                }) == 0)
        return false;
    }
  }

  Terrain& terrain_;
  ir::System& system_;
  passes::Folder& fold_;
  const State& state_;
  Valuation valuation_;
  Value goal_;
  Asker asker_;
  llvm::DenseSet<Value> bounds_; ///< Those that only the state has given rise to.
};

} // namespace

/// While some step from the set ends in the goal, its projection has a literal that the state
/// breaks.
Value trapForOneStep(Terrain& terrain, const Question& question, const State& state) {
  Valuation valuation(terrain, state);
  const Value step = terrain.now(terrain.bounds.step(question, Side::Possible));
  Asker own = terrain.asker();
  own.add(step);
  std::vector<Value> literals;
  while (own.isPossible(literals)) {
    const size_t known = literals.size();
    for (const Value each : projectOut(terrain.system, own.answer(), step, terrain.inputs).literals)
      if (!valuation.holds(each))
        literals.push_back(terrain.fold.negate(each));
    if (literals.size() == known || literals.size() > tuning::gameMostLiterals) {
      literals = terrain.equations(terrain.latches, state);
      if (own.isPossible(literals))
        throw Inexpressible();
      break;
    }
  }
  literals = own.needed(literals);
  shrink(literals, [&](std::vector<Value>& fewer) {
    if (own.isPossible(fewer))
      return false;
    fewer = own.needed(fewer);
    return true;
  });
  return terrain.fold.all(literals);
}

/// Claims may read inputs, and need several steps of induction. The states from which no run breaks
/// one are a trap, and are found in as many rounds.
Value trapFromProof(Terrain& terrain, const Question& question, const State& state,
                    const ir::Proof& proof) {
  passes::Folder& fold = terrain.fold;
  std::vector<Value> claims;
  for (const ir::Claim& claim : proof)
    claims.push_back(terrain.now(claim.formula));
  if (const Value trap = Chooser(terrain, question, state).choose(fold.all(claims)))
    return trap;

  const Value guard = terrain.now(question.guard);
  Asker inside = terrain.asker();
  inside.add(guard);
  std::vector<Value> clauses;
  Value escapes = fold.any({terrain.goal(question, Side::Possible), fold.negate(fold.all(claims))});
  for (size_t before = SIZE_MAX; std::exchange(before, clauses.size()) != clauses.size();) {
    for (; inside.isPossible(escapes); terrain.pace()) {
      const Value step = fold.all({guard, escapes});
      clauses.push_back(
          fold.negate(fold.all(widen(terrain, inside.answer(), step, step).literals)));
      inside.add(clauses.back());
    }
    escapes = fold.negate(terrain.next(fold.all(clauses)));
  }
  if (!Valuation(terrain, state).holds(fold.all(clauses)))
    throw Inexpressible();
  return shorterTrap(terrain, question, state, fold.all(clauses));
}

Value shorterTrap(Terrain& terrain, const Question& question, const State& state, Value trap) try {
  const Value shorter = Chooser(terrain, question, state).choose(terrain.now(trap));
  return shorter ? shorter : trap;
} catch (const Stalled&) {
  return trap;
} catch (const Inexpressible&) {
  return trap;
}

} // namespace lusv::backend
