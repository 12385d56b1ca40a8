#include "backend/analysis/needed_lemmas.h"

#include "backend/certificate/checker.h"
#include "backend/smt/path.h"
#include "ir/cone.h"
#include "ir/translate.h"
#include "ir/tuning.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

Value property(ir::System& system) {
  return system.make(Op::Not, system.any(system.targets[0].cases));
}

/// Asks which subsets of some invariants are k-inductive with the property. All hold initially.
class Pruner {
public:
  Pruner(Smt& smt, ir::System& system, const InductiveInvariant& shape)
      : path_(smt, system, Path::Anywhere), property_(property(system)), k_(shape.k) {
    path_.extendTo(k_, {});
    for (unsigned i = 0; shape.distinct && i <= k_; ++i) {
      for (unsigned j = 0; j < i; ++j) {
        std::vector<Value> same;
        for (const Value term : *shape.distinct)
          same.push_back(path_.fold.make(Op::Eq, {path_.at(term, i), path_.at(term, j)}));
        path_.solver.add(path_.fold.negate(path_.fold.all(same)));
      }
    }
  }

  /// Returns false if no subset will do.
  bool prune(InductiveInvariant& invariant) {
    std::vector<Value> kept = invariant.lemmas;
    if (!keepInductive(kept))
      return false;
    keepUsed(kept);
    for (const Value lemma : llvm::to_vector(llvm::reverse(kept))) {
      std::vector<Value> fewer = kept;
      if (std::erase(fewer, lemma) != 0 && keepInductive(fewer))
        kept = std::move(fewer);
    }
    invariant.lemmas = std::move(kept);
    invariant.isMinimal = !gaveUp_;
    return true;
  }

private:
  Value hypothesis(Value formula) {
    Value& flag = flags_[formula];
    if (!flag) {
      flag = path_.flag();
      for (unsigned step = 0; step < k_; ++step)
        path_.solver.add(path_.fold.make(Op::Implies, {flag, path_.at(formula, step)}));
    }
    return flag;
  }

  /// Whether the property or a goal can fail after k steps at which it and the lemmas hold.
  SatResult ask(llvm::ArrayRef<Value> lemmas, llvm::ArrayRef<Value> goals) {
    std::vector<Value> holding{path_.at(property_, k_)};
    for (const Value goal : goals)
      holding.push_back(path_.at(goal, k_));
    std::vector<Value> assuming{path_.fold.negate(path_.fold.all(holding)), hypothesis(property_)};
    for (const Value lemma : lemmas)
      assuming.push_back(hypothesis(lemma));
    SatResult answer = path_.check(assuming);
    while (answer == SatResult::Paused && doublings_++ < tuning::invariantMostDoublings)
      answer = path_.check(assuming);
    gaveUp_ |= answer != SatResult::Sat && answer != SatResult::Unsat;
    return answer;
  }

  bool keepInductive(std::vector<Value>& lemmas) {
    while (true) {
      const SatResult answer = ask(lemmas, lemmas);
      const auto fails = [&](Value formula) { return !path_.solver.holds(path_.at(formula, k_)); };
      if (answer != SatResult::Sat || fails(property_) || std::erase_if(lemmas, fails) == 0)
        return answer == SatResult::Unsat;
    }
  }

  /// Keeps what the property's step uses, what the steps of those use, and so on.
  void keepUsed(std::vector<Value>& lemmas) {
    llvm::SetVector<Value, std::vector<Value>> used;
    for (size_t before = SIZE_MAX; std::exchange(before, used.size()) != used.size();) {
      if (ask(lemmas, used.getArrayRef()) != SatResult::Unsat)
        return;
      for (const Value lemma : lemmas)
        if (path_.solver.needed(hypothesis(lemma)))
          used.insert(lemma);
    }
    lemmas = used.takeVector();
  }

  Path path_;
  Value property_;
  unsigned k_, doublings_ = 0;
  ir::ValueMap flags_;
  bool gaveUp_ = false;
};

bool prune(Smt& smt, ir::System& system, InductiveInvariant& invariant) try {
  InductiveInvariant pruned = invariant;
  if (!Pruner(smt, system, pruned).prune(pruned) || !pruned.proves(smt, system))
    return false;
  invariant = std::move(pruned);
  return true;
} catch (const Inexpressible&) {
  return false;
}

} // namespace

ir::Claim InductiveInvariant::claim(ir::System& system) const {
  std::vector<Value> all = lemmas;
  all.push_back(property(system));
  return {system.all(all), k, distinct};
}

bool InductiveInvariant::proves(Smt& smt, ir::System& system) const {
  return !llvm::errorToBool(checkConditions(
      smt, system, conditionsFor(system, {}, claim(system), system.targets.data())));
}

InductiveInvariant neededLemmas(Smt& smt, ir::System& system, const ir::Proof& proof) {
  InductiveInvariant whole;
  llvm::SetVector<Value> parts;
  for (const ir::Claim& claim : proof) {
    parts.insert(claim.formula);
    whole.k = std::max(whole.k, claim.k);
    whole.distinct = claim.distinct ? claim.distinct : whole.distinct;
  }
  for (size_t done = 0; done < parts.size();) {
    const Value part = parts[done++];
    if (system.op(part) == Op::And)
      parts.insert_range(system.operands(part));
    else
      whole.lemmas.push_back(part);
  }
  // Lemmas are dropped from the end, so the short ones stay.
  llvm::DenseMap<Value, size_t> sizes;
  for (const Value lemma : whole.lemmas)
    sizes[lemma] = ir::stepCone(system, lemma).size();
  std::ranges::stable_sort(whole.lemmas, {}, [&](Value lemma) { return sizes.at(lemma); });

  for (InductiveInvariant attempt :
       {InductiveInvariant{whole.lemmas}, InductiveInvariant{whole.lemmas, whole.k}, whole})
    if (prune(smt, system, attempt))
      return attempt;
  return whole;
}

bool moveToNextState(Smt& smt, ir::System& system, InductiveInvariant& invariant) {
  ir::ValueMap toNext, original;
  for (const Value latch : system.latches())
    toNext[latch] = system.next(latch);
  InductiveInvariant moved = invariant;
  for (Value& lemma : moved.lemmas) {
    const Value before = lemma;
    if (llvm::none_of(ir::stepCone(system, lemma),
                      [&](Value each) { return system.op(each) == Op::Input; }))
      lemma = ir::translate(system, lemma, system, toNext);
    original[lemma] = before;
  }
  for (; moved.k <= invariant.k + 1; ++moved.k) {
    if (!moved.proves(smt, system))
      continue;
    moved.isMinimal = false;
    prune(smt, system, moved);
    for (Value& lemma : moved.lemmas)
      lemma = original.at(lemma);
    invariant = std::move(moved);
    return true;
  }
  return false;
}

} // namespace lusv::backend
