// The small proofs behind what the search takes for granted: the passes, and the logic's axioms.
#pragma once

#include "modal/solve/proof_log.h"

#include <llvm/ADT/DenseSet.h>

namespace lusv::modal {

/// What a world asks of each of its successors, since something holds at itself.
struct Demand {
  enum Rule : uint8_t {
    Body,   ///< Since its box holds.
    Shared, ///< Since it holds itself: by 4 for a box, and by 5 for a diamond.
    Back,   ///< It is `<r>f`, since f holds: by B.
    Alike,  ///< Since some successor has it. In K5, they all agree on boxes and diamonds.
    Guard,  ///< Always.
  };
  Literal literal, since;
  Rule rule;
};

class Theorems {
public:
  Theorems(const FormulaGraph& graph, ProofLog& log) : graph_(graph), log_(log) {}

  /// Ties a literal of a merged box to the boxes that it stands for.
  void merged(Literal literal);
  /// That a box implies its body, under the relation's guard.
  void reflexive(Literal box);
  /// That there is no dead end.
  void serial(uint32_t relation);
  /// Proves the lemma that the diamond cannot hold along with the reasons for these demands, given
  /// that its body and the demands contradict each other.
  void refuted(Literal diamond, llvm::ArrayRef<Demand> demands, llvm::ArrayRef<Literal> lemma);

private:
  bool isNew(char theorem, Literal literal) { return proved_.insert({theorem, literal}).second; }
  Literal boxOf(uint32_t relation, const Demand& demand);
  void alike(Literal box);
  void guard(uint32_t relation);

  const FormulaGraph& graph_;
  ProofLog& log_;
  llvm::DenseSet<std::pair<int, Literal>> proved_;
};

} // namespace lusv::modal
