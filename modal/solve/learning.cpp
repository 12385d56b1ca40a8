// The SAT solver's lemmas: learning them from conflicts, and forgetting them.
#include "modal/solve/sat.h"
#include "modal/solve/tuning.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::modal {

void Sat::record(char rule, llvm::ArrayRef<Lit> clause) {
  if (log_)
    log_->step(rule, llvm::map_to_vector<32>(clause, [&](Lit each) { return meaning(each); }));
}

/// The false literals that gave the variable its value.
llvm::ArrayRef<Sat::Lit> Sat::causes(Lit lit, Lit& scratch) {
  const Reason reason = variables_[lit / 2].reason;
  if (reason == none)
    return {};
  if ((reason & binary) != 0)
    return scratch = reason & ~binary;
  return {&arena_[reason + First + 1], arena_[reason + Size] - 1};
}

void Sat::see(Lit lit) {
  variables_[lit / 2].isSeen = true;
  seen_.push_back(lit);
}

void Sat::forgetSeen() {
  for (const Lit lit : seen_)
    variables_[lit / 2].isSeen = variables_[lit / 2].isUnimplied = false;
  seen_.clear();
}

/// Whether the lemma's other literals account for this one.
bool Sat::isImplied(Lit lit, unsigned depth) {
  Variable& own = variables_[lit / 2];
  if (own.level == 0 || (own.isSeen && depth > 0))
    return true;
  if (own.reason == none || own.isUnimplied || depth > tuning::minimiseDeepest ||
      levelMarks_[own.level] != conflicts_)
    return false;
  Lit scratch = 0;
  const bool result =
      llvm::all_of(causes(lit, scratch), [&](Lit each) { return isImplied(each, depth + 1); });
  if (depth > 0) {
    (result ? own.isSeen : own.isUnimplied) = true;
    seen_.push_back(lit);
  }
  return result;
}

/// Resolves the conflict back to the first literal of this level that it all rests on.
void Sat::learn() {
  if (level() == 0)
    throw std::logic_error("the solver's clauses contradict each other");
  ++conflicts_;
  levelMarks_.resize(std::max<size_t>(levelMarks_.size(), level() + 1));
  learnt_ = {0};
  const uint32_t assumed = std::min<uint32_t>(assumptions_.size(), level() - 1);
  uint32_t open = 0, glue = 1;
  Lit scratch = 0;
  llvm::ArrayRef<Lit> clause = conflict_;
  for (const Lit* next = trail_.data() + trail_.size(); true;) {
    for (Lit lit : clause) {
      // An assumed conjunction stands for all of its parts, which keeps lemmas short.
      for (const Variable* own = &variables_[lit / 2];
           own->level <= assumed && own->reason != none && (own->reason & binary) != 0;
           own = &variables_[lit / 2])
        lit = own->reason & ~binary;
      const Variable& own = variables_[lit / 2];
      if (own.isSeen || own.level == 0)
        continue;
      see(lit);
      if (own.level > assumed)
        activity_.bump(lit / 2);
      if (own.level == level()) {
        ++open;
        continue;
      }
      learnt_.push_back(lit);
      if (std::exchange(levelMarks_[own.level], conflicts_) != conflicts_ && own.level > assumed)
        ++glue;
    }
    while (!variables_[*--next / 2].isSeen) {
    }
    learnt_[0] = *next ^ 1;
    if (--open == 0)
      break;
    clause = causes(*next, scratch);
    if (const Reason reason = variables_[*next / 2].reason; (reason & binary) == 0)
      arena_[reason + IsUsed] = true;
  }
  learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(),
                               [&](Lit each) { return isImplied(each, 0); }),
                learnt_.end());
  forgetSeen();
  activity_.decay();
  recentGlue_ += (glue - recentGlue_) / std::min<double>(conflicts_, tuning::recentConflicts);
  usualGlue_ += (glue - usualGlue_) / std::min<double>(conflicts_, tuning::usualConflicts);

  const auto levelOf = [&](Lit each) { return variables_[each / 2].level; };
  if (learnt_.size() > 1)
    std::swap(learnt_[1],
              *std::ranges::max_element(learnt_.begin() + 1, learnt_.end(), {}, levelOf));
  backtrack(learnt_.size() > 1 ? levelOf(learnt_[1]) : 0);
  record('l', learnt_);
  assign(learnt_[0], attach(learnt_, glue));
}

void Sat::findCore(Lit assumption) {
  core_ = {assumption};
  see(assumption);
  for (size_t done = 0; done < seen_.size();) {
    const Lit lit = seen_[done++];
    if (variables_[lit / 2].level == 0)
      continue;
    if (variables_[lit / 2].reason == none)
      core_.push_back(lit ^ 1);
    Lit scratch = 0;
    for (const Lit cause : causes(lit, scratch))
      if (!variables_[cause / 2].isSeen)
        see(cause);
  }
  forgetSeen();
}

/// Drops the worse half of the lemmas, where the unused are worse than the used.
void Sat::reduce() {
  lastReduction_ = conflicts_;
  ++reductions_;
  backtrack(0);
  for (const Lit lit : trail_)
    variables_[lit / 2].reason = none;
  const std::vector<uint32_t> old = std::exchange(arena_, {});
  std::vector<uint32_t> all, lemmas;
  for (uint32_t place = 0; place < old.size(); place += First + old[place + Size])
    (old[place + Glue] > tuning::reduceKeptGlue ? lemmas : all).push_back(place);
  std::ranges::sort(lemmas, {}, [&](uint32_t place) {
    return std::tuple(!old[place + IsUsed], old[place + Glue], old[place + Size], ~place);
  });
  const auto clauseAt = [&](uint32_t place) {
    return llvm::ArrayRef(&old[place + First], old[place + Size]);
  };
  for (const auto [i, place] : llvm::enumerate(lemmas)) {
    if (2 * i < lemmas.size())
      all.push_back(place);
    else
      record('d', clauseAt(place));
  }
  for (llvm::SmallVector<Watch, 2>& watches : watches_)
    llvm::erase_if(watches, [](const Watch& each) { return each.clause != binary; });
  for (const uint32_t place : all) {
    const Reason moved = attach(clauseAt(place), old[place + Glue]);
    arena_[moved + IsUsed] = false;
  }
}

} // namespace lusv::modal
