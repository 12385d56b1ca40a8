// Keeps the steps of a proof as the search makes them, and writes them if it ends in one.
#pragma once

#include "modal/solve/graph.h"

namespace lusv::modal {

class ProofLog {
public:
  explicit ProofLog(const FormulaGraph& graph) : graph_(graph) {}

  /// `l`, `m`, `d` or `e`.
  void step(char rule, llvm::ArrayRef<Literal> clause);
  void axiom(Axiom which, uint32_t relation, Literal formula);

  /// Formulas that only the proof speaks of. The checker sees which of them are equal.
  Literal box(uint32_t relation, Literal body);
  Literal conjunction(llvm::ArrayRef<Literal> operands);

  /// Variables are defined when a step first needs them.
  std::string text(const ir::System& system) const;

private:
  class Writer;
  struct Definition {
    ir::Op kind;
    uint32_t index;
    llvm::SmallVector<Literal, 2> operands;
  };
  Literal define(Definition definition);

  const FormulaGraph& graph_;
  std::vector<Definition> extra_; ///< Their nodes follow the graph's.
  llvm::DenseMap<std::pair<uint64_t, Literal>, Literal> boxes_;
  /// For each step its rule, a count and so many literals. An axiom has its relation for a count.
  std::vector<uint32_t> steps_;
};

} // namespace lusv::modal
