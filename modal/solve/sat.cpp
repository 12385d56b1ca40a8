#include "modal/solve/sat.h"

#include "modal/solve/tuning.h"

namespace lusv::modal {

Sat::Lit Sat::addVariable(Literal meaning) {
  meanings_.push_back(meaning);
  variables_.emplace_back();
  activity_.addVariable();
  isTrue_.resize(isTrue_.size() + 2);
  watches_.resize(isTrue_.size());
  choices_.resize(isTrue_.size());
  return isTrue_.size() - 2;
}

void Sat::addChoice(Lit whole, llvm::ArrayRef<Lit> parts) {
  choices_[whole] = {parts_.size(), parts.size()};
  llvm::append_range(parts_, parts);
  if (isTrue(whole))
    met_ = 0;
}

void Sat::assign(Lit lit, Reason reason) {
  isTrue_[lit] = true;
  variables_[lit / 2].level = level();
  variables_[lit / 2].reason = reason;
  trail_.push_back(lit);
}

void Sat::backtrack(uint32_t to) {
  if (to >= level())
    return;
  const Decision& first = decisions_[to];
  for (const Lit lit : llvm::ArrayRef(trail_).drop_front(first.assigned)) {
    isTrue_[lit] = false;
    variables_[lit / 2].wasTrue = lit % 2 == 0;
    activity_.restore(lit / 2);
  }
  trail_.resize(first.assigned);
  propagated_ = std::min(propagated_, first.assigned);
  met_ = first.met;
  decisions_.resize(to);
  conflict_.clear();
}

/// Watches the first two literals, and gives the reason for the first.
Sat::Reason Sat::attach(llvm::ArrayRef<Lit> clause, uint32_t glue) {
  if (clause.size() == 1)
    return none;
  const Reason place = clause.size() == 2 ? binary : static_cast<Reason>(arena_.size());
  watches_[clause[0]].push_back({place, clause[1]});
  watches_[clause[1]].push_back({place, clause[0]});
  if (place == binary)
    return binary | clause[1];
  arena_.insert(arena_.end(), {static_cast<uint32_t>(clause.size()), glue, true});
  llvm::append_range(arena_, clause);
  return place;
}

void Sat::addClause(llvm::ArrayRef<Lit> given) {
  llvm::SmallVector<Lit, 16> clause(given);
  std::ranges::sort(clause);
  clause.erase(llvm::unique(clause), clause.end());
  if (std::ranges::adjacent_find(clause, {}, [](Lit each) { return each / 2; }) != clause.end())
    return;
  if (!conflict_.empty())
    backtrack(level() - 1);
  const auto fall = [&](Lit lit) { return isFalse(lit) ? variables_[lit / 2].level : UINT32_MAX; };
  for (size_t i = 0; i < 2 && i < clause.size(); ++i)
    std::swap(clause[i], *std::ranges::max_element(clause.begin() + i, clause.end(), {}, fall));
  const Reason reason = attach(clause, 0);
  const uint32_t second = clause.size() > 1 ? fall(clause[1]) : 0;
  if (second == UINT32_MAX)
    return;
  backtrack(second);
  if (isFalse(clause[0]))
    conflict_.assign(clause.begin(), clause.end());
  else if (!isTrue(clause[0]))
    assign(clause[0], reason);
  if (!conflict_.empty() && level() == 0)
    throw std::logic_error("the solver's clauses contradict each other");
}

/// Returns false on a conflict.
bool Sat::propagate() {
  const uint8_t* const isTrue = isTrue_.data();
  while (conflict_.empty() && propagated_ < trail_.size()) {
    const Lit falsified = trail_[propagated_++] ^ 1;
    llvm::SmallVector<Watch, 2>& watches = watches_[falsified];
    Watch* kept = watches.begin();
    Watch* next = kept;
    for (Watch* const end = watches.end(); next != end;) {
      const Watch watch = *kept++ = *next++;
      if (isTrue[watch.blocker])
        continue;
      if (watch.clause == binary) {
        if (isTrue[watch.blocker ^ 1]) {
          conflict_ = {falsified, watch.blocker};
          break;
        }
        assign(watch.blocker, binary | falsified);
        continue;
      }
      Lit* const clause = &arena_[watch.clause + First];
      const Lit first = kept[-1].blocker = clause[0] ^ clause[1] ^ falsified;
      if (isTrue[first])
        continue;
      Lit* const last = clause + arena_[watch.clause + Size];
      Lit* other = clause + 2;
      while (other != last && isTrue[*other ^ 1])
        ++other;
      clause[0] = first;
      clause[1] = falsified;
      if (other != last) {
        std::swap(clause[1], *other);
        watches_[clause[1]].push_back(*--kept);
      } else if (isTrue[first ^ 1]) {
        conflict_.assign(clause, last);
        break;
      } else {
        assign(first, watch.clause);
      }
    }
    watches.erase(kept, next);
  }
  return conflict_.empty();
}

std::optional<Sat::Lit> Sat::guess(llvm::ArrayRef<Lit> settled) {
  while (!activity_.isEmpty()) {
    const Lit lit = 2 * activity_.take();
    if (!isTrue(lit) && !isFalse(lit))
      return lit ^ (variables_[lit / 2].wasTrue ? 0 : 1);
  }
  for (; met_ < trail_.size(); ++met_) {
    const llvm::ArrayRef<Lit> parts = choice(trail_[met_]);
    if (parts.empty() || llvm::any_of(parts, [&](Lit each) { return isTrue(each); }))
      continue;
    for (const Lit part : keepsPhases_ ? parts : llvm::ArrayRef<Lit>())
      if (!isFalse(part) && variables_[part / 2].wasTrue == (part % 2 == 0))
        return part;
    return *llvm::find_if(parts, [&](Lit each) { return !isFalse(each); });
  }
  for (const Lit lit : settled)
    if (!isTrue(lit) && !isFalse(lit))
      return lit ^ 1;
  return std::nullopt;
}

Sat::Answer Sat::solve(llvm::ArrayRef<Lit> assumptions, llvm::ArrayRef<Lit> settled,
                       uint64_t conflicts) {
  if (assumptions != llvm::ArrayRef(assumptions_)) {
    backtrack(std::ranges::mismatch(assumptions, assumptions_).in1 - assumptions.begin());
    assumptions_.assign(assumptions.begin(), assumptions.end());
    activity_.narrow();
  }
  for (const uint64_t pause = conflicts_ + conflicts;;) {
    if (!propagate()) {
      learn();
    } else if (conflicts_ >
               lastReduction_ + tuning::reduceFirst + tuning::reduceGrowth * reductions_) {
      reduce();
    } else if (level() < assumptions.size()) {
      const Lit next = assumptions[level()];
      if (isFalse(next)) {
        findCore(next);
        return Unsatisfiable;
      }
      openLevel();
      if (!isTrue(next))
        assign(next, none);
    } else if (conflicts_ >= pause || (conflicts_ >= lastRestart_ + tuning::restartLeast &&
                                       recentGlue_ > tuning::restartMargin * usualGlue_)) {
      lastRestart_ = conflicts_;
      backtrack(assumptions.size());
      if (conflicts_ >= pause)
        return Paused;
    } else if (const std::optional<Lit> next = guess(settled)) {
      openLevel();
      assign(*next, none);
    } else {
      return Satisfiable;
    }
  }
}

std::vector<Sat::Lit> Sat::probe(Lit lit) {
  openLevel();
  assign(lit, none);
  std::vector<Lit> implied;
  if (propagate())
    implied.assign(trail_.begin() + decisions_.back().assigned, trail_.end());
  backtrack(level() - 1);
  return implied;
}

} // namespace lusv::modal
