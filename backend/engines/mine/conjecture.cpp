#include "backend/engines/mine/conjecture.h"

#include "ir/tuning.h"

#include <llvm/ADT/DenseSet.h>

namespace lusv::backend {

using ir::Value;

Conjecture::Conjecture(const Vocabulary& vocabulary, const Round& round) : vocabulary_(vocabulary) {
  const Detail detail = round.detail;
  std::vector<uint32_t> guard;
  if (vocabulary.first) {
    addRegion({*vocabulary.first}, {}, Singles);
    guard.push_back(*vocabulary.first ^ 1);
  }
  const size_t later = addRegion(guard, {}, detail);
  // What a property supposes of its environment is mostly a latch that stays false once false.
  size_t narrowest = later;
  if (vocabulary.sticky.size() > 1 && vocabulary.sticky.size() <= tuning::mineMostSeparateGuards) {
    for (const uint32_t literal : vocabulary.sticky) {
      guard.push_back(literal);
      addRegion(guard, later, detail);
      guard.pop_back();
    }
  }
  llvm::append_range(guard, vocabulary.sticky);
  if (!vocabulary.sticky.empty())
    narrowest = addRegion(guard, later, detail);

  const size_t numbers = vocabulary.numbers.size();
  const bool isRich = round.guards == Round::Flags;
  const size_t guards =
      round.guards == Round::None
          ? 0
          : std::min(2 * (isRich ? vocabulary.flags : vocabulary.predicates.size()),
                     tuning::mineMostGuardedNumbers /
                         ((isRich ? numbers * numbers / 2 : numbers) + 1));
  for (uint32_t literal = 0; numbers > 0 && literal < guards; ++literal) {
    guard.push_back(literal);
    addRegion(guard, narrowest, isRich ? Sums : Singles);
    guard.pop_back();
  }
}

size_t Conjecture::addRegion(std::vector<uint32_t> guard, std::optional<size_t> wider,
                             Detail detail) {
  Region& region = regions_.emplace_back(std::move(guard), wider);
  region.guesses.push_back(clauseGuess(vocabulary_, detail >= Pairs));
  for (const Vocabulary::Family& family : vocabulary_.families) {
    if (!vocabulary_.isBasis)
      region.guesses.push_back(affineGuess(vocabulary_, family));
    region.guesses.push_back(boundsGuess(vocabulary_, family, Terms::Single));
    if (detail >= Sums && family.members.size() <= tuning::mineMostForDifferences)
      region.guesses.push_back(boundsGuess(vocabulary_, family, Terms::Differences));
    if (detail >= Sums && family.members.size() <= tuning::mineMostForSums && family.type.isExact())
      region.guesses.push_back(boundsGuess(vocabulary_, family, Terms::Sums));
    if (detail == Triples && family.members.size() <= tuning::mineMostForSums &&
        family.type.isReal())
      region.guesses.push_back(boundsGuess(vocabulary_, family, Terms::Triples));
    if (detail == UnitSums && family.members.size() <= tuning::mineMostForUnits &&
        family.type.isInt()) {
      region.guesses.push_back(unitSumsGuess(vocabulary_, family));
      cost_ += tuning::operationsPerBoxedValue << family.members.size();
    }
    cost_ += family.members.size() * (detail == Singles ? 20 : 20 + family.members.size());
  }
  return regions_.size() - 1;
}

bool Conjecture::admit(const Sample& sample) {
  bool weakened = false;
  for (Region& region : regions_) {
    if (!llvm::all_of(region.guard, [&](uint32_t literal) { return sample.literals[literal]; }))
      continue;
    bool changed = std::exchange(region.isEmpty, false);
    for (const std::unique_ptr<Guess>& guess : region.guesses)
      changed |= guess->admit(sample);
    region.isStale |= changed;
    weakened |= changed;
  }
  return weakened;
}

std::vector<Value> Conjecture::conjuncts(ir::System& system) {
  std::vector<Value> result;
  std::vector<llvm::DenseSet<Value>> said(regions_.size());
  for (const auto [i, region] : llvm::enumerate(regions_)) {
    if (std::exchange(region.isStale, false)) {
      region.stated.clear();
      for (const std::unique_ptr<Guess>& guess : region.guesses)
        guess->state(system, region.stated);
    }
    std::vector<Value> clause;
    for (const uint32_t literal : region.guard) {
      clause.push_back(vocabulary_.literal(system, literal ^ 1));
      said[i].insert(vocabulary_.literal(system, literal));
    }
    const Value outside = system.any(clause);
    if (region.isEmpty)
      result.push_back(outside);
    for (const Value fact : region.stated) {
      bool isNew = said[i].insert(fact).second;
      for (auto wider = region.wider; wider && isNew; wider = regions_[*wider].wider)
        isNew = !said[*wider].contains(fact);
      if (isNew)
        result.push_back(clause.empty() ? fact : system.make(ir::Op::Or, {outside, fact}));
    }
  }
  return result;
}

} // namespace lusv::backend
