// Chooses what is true at one world. Boxes and diamonds are atoms to its SAT solver, which gets a
// literal's clauses when that literal is first asked for.
#pragma once

#include "modal/solve/sat.h"
#include "modal/solve/theorems.h"

#include <atomic>

namespace lusv::modal {

/// What is asked of a world.
struct Question {
  std::vector<Literal> demands;
  std::vector<Literal> bans;   ///< They are assumed too, but the world need not bear them out.
  std::vector<Literal> wishes; ///< Each is either denied or borne out.
};

class Level {
public:
  /// `log` and `theorems` may be null.
  Level(const FormulaGraph& graph, ProofLog* log, Theorems* theorems)
      : graph_(graph), log_(log), theorems_(theorems), sat_(log, graph.habits.keepsPhases) {}

  /// Nothing if it was stopped.
  std::optional<bool> solve(const Question& question, const std::atomic<bool>& stop);
  /// After true: of the assignment, only what the question needs. That is all of a conjunction, and
  /// the cheapest true part of a disjunction that is not met already.
  void choose(std::vector<Literal>& truths);
  /// After false: the demands and bans that the refutation used, sorted.
  std::vector<Literal> core() const;

  /// Adds a clause that is valid in the logic.
  void learn(llvm::ArrayRef<Literal> clause);
  /// From now on, each diamond of the relation denies its dead end.
  void linkDeadEnd(uint32_t relation);

private:
  using Lit = Sat::Lit;
  /// What a literal needs: all of some literals, or else one of its choice.
  struct Needs {
    uint32_t first = 0, count = 0;
    std::optional<Lit> guard; ///< Unless this is needed, it needs nothing.
    bool isLoaded = false;
    uint32_t mark = 0; ///< The last choice that needed it.
  };
  Lit own(Literal literal);
  Lit load(Literal literal);
  void loadJunction(Literal literal, llvm::SmallVectorImpl<Literal>& open);
  void loadModal(Literal literal, llvm::SmallVectorImpl<Literal>& open);
  void addClause(llvm::ArrayRef<Literal> clause, bool isLemma = false);
  void denyDeadEnd(Literal diamond);

  const FormulaGraph& graph_;
  ProofLog* log_;
  Theorems* theorems_;
  Sat sat_;
  llvm::DenseMap<uint32_t, Lit> lits_; ///< By node, for its positive literal.
  std::vector<Needs> needs_;
  std::vector<Lit> needed_;
  std::vector<Literal> diamonds_;
  std::vector<uint32_t> linked_;
  std::vector<Lit> assumptions_, wishes_, chosen_, disjunctions_;
  size_t demands_ = 0; ///< How many of the assumptions.
  uint32_t choices_ = 0;
};

} // namespace lusv::modal
