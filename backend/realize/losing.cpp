#include "backend/realize/losing.h"

#include "backend/realize/approach.h"
#include "backend/realize/projection.h"
#include "backend/realize/terms.h"
#include "backend/smt/substitute.h"
#include "ir/tuning.h"
#include "passes/folder.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// If so, it drops the literals that this did not need.
bool isExcluded(Asker& asker, std::vector<Value>& literals) {
  if (asker.isPossible(literals))
    return false;
  literals = asker.needed(literals);
  return true;
}

} // namespace

/// Literals that hold of the challenge, under which no outputs meet the obligations that failed it.
/// While some do, their projection has a literal that the challenge breaks.
std::vector<Value> LosingSets::unanswered(Solver& challenge) {
  Exclusion failed;
  known_.restOn(responder_.neededObligations(), failed);
  Asker own = asker_.blank();
  const Value obligations = known_.obligationsOf(failed);
  own.add(obligations);
  std::vector<Value> literals;
  while (!isExcluded(own, literals)) {
    const size_t known = literals.size();
    for (const Value each : projectOut(system_, own.answer(), obligations, part_.outputs).literals)
      if (!challenge.holds(each))
        literals.push_back(passes::Folder(system_).negate(each));
    if (literals.size() == known || literals.size() > tuning::gameMostLiterals)
      throw Inexpressible();
  }
  return literals;
}

/// Its models are the states in which the set's move is not allowed, or has an answer.
Asker LosingSets::escapes(const Exclusion& found, Value progress) {
  passes::Folder fold(system_);
  ir::ValueMap move;
  move.insert_range(found.set.inputs);
  const Value isAnswered = fold.all({known_.obligationsOf(found), fold.negate(progress)});
  Asker own = asker_.blank();
  own.add(substitute(system_, fold.any({fold.negate(arena_.assumption), isAnswered}), move));
  return own;
}

/// Those without which the states still have no model in `own`, if they are not excluded already.
void LosingSets::dropLiterals(Exclusion& found, Asker& own) const {
  passes::Folder fold(system_);
  const size_t read = readAmong(system_, found.literals, part_.latches).size();
  std::vector<uint32_t> near;
  std::vector<Value> outside;
  for (const auto [number, each] : llvm::enumerate(known_.all())) {
    if (readAmong(system_, {system_.all(found.literals), each.set.states}, part_.latches).size() >
        read)
      continue;
    near.push_back(number);
    outside.push_back(fold.negate(each.set.states));
  }
  shrink(found.literals, [&](std::vector<Value>& fewer) {
    if (own.isPossible(llvm::to_vector(llvm::concat<Value>(outside, fewer))))
      return false;
    fewer = own.needed(fewer);
    found.besides.clear();
    for (const auto [number, formula] : llvm::zip(near, outside))
      if (own.answer().needed(formula))
        found.besides.push_back(number);
    return true;
  });
  found.set.states = fold.all(found.literals);
}

Exclusion LosingSets::widen(Solver& challenge) {
  std::vector<Value> conjuncts = unanswered(challenge);
  std::vector<uint32_t> needed;
  const auto hasNoAnswer = [&](std::vector<Value>& some) {
    if (asker_.isPossible(llvm::to_vector(llvm::concat<Value>(responder_.selectors(), some))))
      return false;
    some = asker_.needed(some);
    needed = responder_.neededObligations();
    return true;
  };
  hasNoAnswer(conjuncts);
  shrink(conjuncts, hasNoAnswer);
  Exclusion found;
  known_.restOn(needed, found);

  conjuncts.push_back(arena_.assumption);
  Projection moves = projectOut(system_, challenge, system_.all(conjuncts), part_.inputs);
  found.literals = std::move(moves.literals);
  found.set.inputs = std::move(moves.terms);
  // A move with many cases is slow to check, so then only what the other literals imply goes.
  Asker own = moves.hasCases ? asker_.blank() : escapes(found, system_.boolean(false));
  if (moves.hasCases)
    own.add(system_.make(Op::Not, system_.all(found.literals)));
  dropLiterals(found, own);
  return found;
}

std::optional<Exclusion> LosingSets::accelerate() {
  passes::Folder fold(system_);
  const Exclusion& last = known_.all().back();
  if (last.set.rank || !llvm::isPowerOf2_32(last.depth))
    return std::nullopt;
  const auto isMoving = [&](Value literal) {
    const auto subjectOf = [&](Value each) {
      const Value atom = system_.op(each) == Op::Not ? system_.operand(each, 0) : each;
      return isComparison(system_.op(atom)) && system_.type(system_.operand(atom, 0)).isExact()
                 ? std::vector{system_.operand(atom, 0)}
                 : readAmong(system_, atom, part_.latches);
    };
    return llvm::any_of(last.set.into, [&](uint32_t earlier) {
      const std::vector<Value>& theirs = known_.all()[earlier].literals;
      return !llvm::is_contained(theirs, literal) && llvm::any_of(theirs, [&](Value other) {
        return subjectOf(other) == subjectOf(literal);
      });
    });
  };
  for (const auto [position, literal] : llvm::enumerate(last.literals)) {
    for (const auto [bound, distance] : approachesTo(system_, literal)) {
      if (!isMoving(literal))
        break;
      Exclusion wider = last;
      wider.literals[position] = bound;
      std::erase(wider.literals, system_.boolean(true));
      wider.set.rank = distance;
      wider.set.states = fold.all(wider.literals);
      const auto number = [&](int n) {
        return system_.makeConstant(ir::Scalar::ofInteger(system_.type(wider.set.rank), n));
      };
      const Value progress = fold.all(
          {arena_.next(wider.set.states), fold.make(Op::Le, {number(0), distance}),
           fold.make(Op::Le, {fold.make(Op::Add, {arena_.next(distance), number(1)}), distance})});
      Asker own = escapes(wider, progress);
      for (const uint32_t earlier : wider.besides)
        own.add(fold.negate(known_.all()[earlier].set.states));
      if (!own.isPossible(wider.literals))
        return wider;
    }
  }
  return std::nullopt;
}

} // namespace lusv::backend
