// The solver's view of a formula: atoms, conjunctions and boxes, with negation in the literals.
#pragma once

#include "ir/system.h"

#include <map>

namespace lusv::modal {

/// Twice the node, plus 1 if negated. So a negated conjunction is a disjunction, and a negated box
/// is a diamond.
using Literal = uint32_t;

class FormulaGraph {
public:
  /// Of the system's one target.
  explicit FormulaGraph(const ir::System& system);

  /// `Input`, `And` or `Box`.
  ir::Op kind(Literal literal) const { return nodes_[{literal / 2}].op; }
  /// The operands of the literal's node. Negate them to get those of a negated literal.
  auto operands(Literal literal) const {
    return llvm::map_range(nodes_[{literal / 2}].operands,
                           [](ir::Value each) -> Literal { return each.id; });
  }
  /// What a box asks of every successor, or a diamond of some.
  Literal body(Literal literal) const { return *operands(literal).begin() ^ (literal & 1); }
  /// A box's relation, or an atom's position among the system's inputs.
  uint32_t index(Literal literal) const { return nodes_[{literal / 2}].index; }
  uint32_t literals() const { return 2 * nodes_.size(); }
  /// An estimate of the work to satisfy it.
  float cost(Literal literal) const { return costs_[literal]; }
  /// That there is no successor.
  Literal deadEnd(uint32_t relation) const { return deadEnds_.at(relation); }

  Literal root = 0;

private:
  Literal add(ir::Op kind, uint32_t index, llvm::SmallVector<Literal> operands);

  ir::Store nodes_; ///< Operands are literals.
  std::vector<float> costs_;
  std::map<uint32_t, Literal> deadEnds_;
};

} // namespace lusv::modal
