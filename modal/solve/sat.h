// A clause-learning SAT solver for millions of small questions. It stops as soon as each true
// disjunction has a true part, so a question costs what its assumptions touch, and it keeps the
// work on the assumptions that one question shares with the last.
#pragma once

#include "modal/solve/activity.h"
#include "modal/solve/proof_log.h"

namespace lusv::modal {

class Sat {
public:
  /// Twice a variable of its own, plus 1 if negated.
  using Lit = uint32_t;
  enum Answer : uint8_t { Satisfiable, Unsatisfiable, Paused };

  /// `log` may be null.
  Sat(ProofLog* log, bool keepsPhases) : log_(log), keepsPhases_(keepsPhases) {}

  /// Its first value, when it is a guess, is false.
  Lit addVariable(Literal meaning);
  Literal meaning(Lit lit) const { return meanings_[lit / 2] ^ (lit & 1); }
  /// It must be valid in the logic. If the assignment breaks it, it is the next conflict.
  void addClause(llvm::ArrayRef<Lit> clause);
  /// Where `whole` is true, one of its parts must be. The best come first. It adds no clause.
  void addChoice(Lit whole, llvm::ArrayRef<Lit> parts);
  llvm::ArrayRef<Lit> choice(Lit whole) const {
    return llvm::ArrayRef(parts_).slice(choices_[whole].first, choices_[whole].second);
  }
  /// Takes back all assumptions and guesses.
  void reset() { backtrack(0); }

  /// The literals of `settled` get a value too. It pauses after so many conflicts, with only the
  /// assumptions and what they imply assigned.
  Answer solve(llvm::ArrayRef<Lit> assumptions, llvm::ArrayRef<Lit> settled, uint64_t conflicts);
  bool isTrue(Lit lit) const { return isTrue_[lit]; }
  /// After Unsatisfiable: the assumptions that it rests on.
  llvm::ArrayRef<Lit> core() const { return core_; }

  llvm::ArrayRef<Lit> assigned() const { return trail_; }
  /// In a pause: what an open literal implies by propagation. Nothing, if that is a conflict.
  std::vector<Lit> probe(Lit lit);

private:
  /// The place of a clause in the arena, or with the top bit the other literal of a binary one.
  using Reason = uint32_t;
  static constexpr Reason none = UINT32_MAX, binary = 1U << 31;
  /// In the arena, a clause's literals follow these. The glue of one that must stay is 0.
  enum Header : uint8_t { Size, Glue, IsUsed, First };
  struct Watch {
    Reason clause;
    Lit blocker;
  };
  struct Variable {
    uint32_t level = 0;
    Reason reason = none;
    bool wasTrue = false, isSeen = false, isUnimplied = false;
  };
  struct Decision {
    uint32_t assigned, met; ///< How much of the trail there was, and how much had its choices met.
  };

  uint32_t level() const { return decisions_.size(); }
  bool isFalse(Lit lit) const { return isTrue_[lit ^ 1]; }
  void assign(Lit lit, Reason reason);
  void openLevel() { decisions_.push_back({static_cast<uint32_t>(trail_.size()), met_}); }
  void backtrack(uint32_t to);
  Reason attach(llvm::ArrayRef<Lit> clause, uint32_t glue);
  bool propagate();
  std::optional<Lit> guess(llvm::ArrayRef<Lit> settled);

  // In learning.cpp.
  llvm::ArrayRef<Lit> causes(Lit lit, Lit& scratch);
  void see(Lit lit);
  void forgetSeen();
  void learn();
  bool isImplied(Lit lit, unsigned depth);
  void findCore(Lit assumption);
  void reduce();
  void record(char rule, llvm::ArrayRef<Lit> clause);

  ProofLog* log_;
  bool keepsPhases_;
  std::vector<Literal> meanings_;
  std::vector<Variable> variables_;
  std::vector<uint8_t> isTrue_;
  std::vector<llvm::SmallVector<Watch, 2>> watches_;
  std::vector<uint32_t> arena_;
  std::vector<std::pair<uint32_t, uint32_t>> choices_; ///< Slices of the parts.
  std::vector<Lit> parts_;

  std::vector<Lit> trail_, assumptions_, conflict_, core_, learnt_, seen_;
  std::vector<Decision> decisions_;  ///< Each assumption has a level.
  std::vector<uint64_t> levelMarks_; ///< The last conflict whose lemma had the level.
  uint32_t propagated_ = 0, met_ = 0;
  Activity activity_;
  uint64_t conflicts_ = 0, lastRestart_ = 0, lastReduction_ = 0, reductions_ = 0;
  double recentGlue_ = 0, usualGlue_ = 0;
};

} // namespace lusv::modal
