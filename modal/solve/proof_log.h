// Writes the steps of a proof as the search makes them.
#pragma once

#include "modal/solve/graph.h"

namespace lusv::modal {

class ProofLog {
public:
  ProofLog(const FormulaGraph& graph, const ir::System& system);

  /// `l`, `m`, `d` or `e`. Variables are defined when a step first needs them.
  void step(char rule, llvm::ArrayRef<Literal> clause);
  std::string take() { return std::move(text_); }

private:
  void define(Literal literal);
  void write(Literal literal);

  const FormulaGraph& graph_;
  const ir::System& system_;
  std::vector<uint32_t> numbers_; ///< By node; 0 until it is defined.
  uint32_t defined_ = 0;
  std::string text_;
};

} // namespace lusv::modal
