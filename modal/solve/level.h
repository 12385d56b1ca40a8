// The SAT solver for the worlds at one modal depth. Boxes and diamonds are atoms to it, and it
// loads a literal's clauses when that literal is first assumed.
#pragma once

#include "modal/solve/proof_log.h"

#include <llvm/ADT/DenseMap.h>

#include <atomic>

namespace lusv::modal {

class Level {
public:
  /// `log` may be null.
  Level(const FormulaGraph& graph, ProofLog* log, const std::atomic<bool>& stop);
  ~Level();

  /// Nothing if it was stopped.
  std::optional<bool> solve(llvm::ArrayRef<Literal> assumptions);
  /// After true: for a literal that the assumptions depend on.
  bool holds(Literal literal) const;
  /// After false: whether the refutation used this assumption.
  bool failed(Literal literal) const;

  /// Adds a clause that is valid in K, over literals that it has loaded or dead ends.
  void learn(llvm::ArrayRef<Literal> clause);

  /// From now on, each diamond of the relation denies its dead end.
  void linkDeadEnd(uint32_t relation);

private:
  class Sat;
  struct Variable {
    int number = 0;
    bool isLoaded[2] = {false, false};
  };
  int external(Literal literal);
  void load(Literal literal);
  void addClause(llvm::ArrayRef<Literal> clause);
  void denyDeadEnd(Literal diamond);

  const FormulaGraph& graph_;
  ProofLog* log_;
  llvm::DenseMap<uint32_t, Variable> variables_; ///< By node.
  std::vector<Literal> literals_{0};             ///< By the SAT solver's variable.
  std::vector<Literal> diamonds_;
  std::vector<uint32_t> linked_;
  std::unique_ptr<Sat> sat_;
};

} // namespace lusv::modal
