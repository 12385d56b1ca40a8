#include "modal/check/clauses.h"

#include <llvm/ADT/SmallVector.h>

#include <stdexcept>

namespace lusv::modal {
namespace {

llvm::SmallVector<ProofLiteral, 16> asSet(llvm::ArrayRef<ProofLiteral> literals) {
  llvm::SmallVector<ProofLiteral, 16> set(literals);
  llvm::sort(set);
  set.erase(llvm::unique(set), set.end());
  return set;
}

} // namespace

ProofLiteral ClauseSet::addVariable() {
  watches_.resize(watches_.size() + 2);
  isTrue_.resize(watches_.size());
  return watches_.size() - 2;
}

/// Returns false on a conflict.
bool ClauseSet::assign(ProofLiteral literal) {
  if (isTrue_[literal ^ 1])
    return false;
  if (!std::exchange(isTrue_[literal], 1))
    trail_.push_back(literal);
  return true;
}

bool ClauseSet::visit(ProofLiteral falsified) {
  std::vector<Watch>& watches = watches_[falsified];
  for (size_t i = 0; i < watches.size();) {
    Watch& watch = watches[i];
    if (isTrue_[watch.blocker]) {
      ++i;
      continue;
    }
    const uint32_t size = arena_[watch.clause];
    if (size != 0) {
      ProofLiteral* clause = &arena_[watch.clause + 1];
      if (clause[0] == falsified)
        std::swap(clause[0], clause[1]);
      watch.blocker = clause[0];
      ProofLiteral* other =
          isTrue_[clause[0]] ? clause + size
                             : std::find_if(clause + 2, clause + size,
                                            [&](ProofLiteral each) { return !isTrue_[each ^ 1]; });
      if (other == clause + size) {
        if (!assign(clause[0]))
          return false;
        ++i;
        continue;
      }
      std::swap(clause[1], *other);
      watches_[clause[1]].push_back(watch);
    }
    watch = watches.back();
    watches.pop_back();
  }
  return true;
}

bool ClauseSet::propagate(size_t from) {
  for (; from < trail_.size(); ++from)
    if (!visit(trail_[from] ^ 1))
      return false;
  return true;
}

void ClauseSet::add(llvm::ArrayRef<ProofLiteral> literals, bool isLemma) {
  auto clause = asSet(literals);
  const uint64_t hash = llvm::hash_combine_range(clause);
  if (llvm::any_of(clause, [&](ProofLiteral each) { return isTrue_[each]; }))
    return;
  const size_t open = std::partition(clause.begin(), clause.end(),
                                     [&](ProofLiteral each) { return !isTrue_[each ^ 1]; }) -
                      clause.begin();
  if (open < 2) {
    // Every clause here is valid in S5, so together they cannot be contradictory.
    const size_t from = trail_.size();
    if (open == 0 || !assign(clause[0]) || !propagate(from))
      throw std::logic_error("the proof checker's clauses contradict each other");
    return;
  }
  const uint32_t position = arena_.size();
  arena_.push_back(clause.size());
  llvm::append_range(arena_, clause);
  watches_[clause[0]].push_back({position, clause[1]});
  watches_[clause[1]].push_back({position, clause[0]});
  if (isLemma)
    lemmas_.emplace(hash, position);
}

void ClauseSet::remove(llvm::ArrayRef<ProofLiteral> literals) {
  const auto clause = asSet(literals);
  for (auto [each, end] = lemmas_.equal_range(llvm::hash_combine_range(clause)); each != end;
       ++each) {
    if (asSet({&arena_[each->second + 1], arena_[each->second]}) == clause) {
      arena_[each->second] = 0;
      lemmas_.erase(each);
      return;
    }
  }
}

bool ClauseSet::implies(llvm::ArrayRef<ProofLiteral> literals) {
  const size_t fixed = trail_.size();
  const bool isConsistent =
      llvm::all_of(literals, [&](ProofLiteral each) { return assign(each ^ 1); }) &&
      propagate(fixed);
  for (; trail_.size() > fixed; trail_.pop_back())
    isTrue_[trail_.back()] = 0;
  return !isConsistent;
}

} // namespace lusv::modal
