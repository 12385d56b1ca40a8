// The solver's view of a formula: atoms, conjunctions and boxes, with negation in the literals.
#pragma once

#include "ir/system.h"
#include "modal/check/logic.h"
#include "modal/solve/habits.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace lusv::modal {

/// Twice the node, plus 1 if negated. So a negated conjunction is a disjunction, and a negated box
/// is a diamond.
using Literal = uint32_t;

/// Every node is a formula as the proof checker reads it. The passes change none: they give a
/// conjunction other parts, which mean the same as its operands.
class FormulaGraph {
public:
  /// Of the system's one target.
  FormulaGraph(const ir::System& system, Logic logic, Habits habits);

  static constexpr Literal truth = 0;

  /// `Input`, `And`, `Box`, or `Wire` for a guard, which is a conjunction that is never taken
  /// apart.
  ir::Op kind(Literal literal) const { return nodes_[{literal / 2}].op; }
  /// The operands of the literal's node. Negate them to get those of a negated literal.
  auto operands(Literal literal) const {
    return llvm::map_range(nodes_[{literal / 2}].operands,
                           [](ir::Value each) -> Literal { return each.id; });
  }
  /// The same for a conjunction after the passes.
  llvm::ArrayRef<Literal> parts(Literal literal) const {
    const View& view = views_[literal / 2];
    return llvm::ArrayRef(parts_).slice(view.first, view.count);
  }
  /// For a conjunction: propagation on its operands may not show all that its parts do.
  /// For a box: it is a part that stands for the boxes of its body's operands.
  bool isRewritten(Literal literal) const { return views_[literal / 2].isRewritten; }
  /// What a box asks of every successor, or a diamond of some.
  Literal body(Literal literal) const { return *operands(literal).begin() ^ (literal & 1); }
  /// A box's relation, or an atom's position among the system's inputs.
  uint32_t index(Literal literal) const { return nodes_[{literal / 2}].index; }
  uint32_t literals() const { return 2 * nodes_.size(); }
  /// An estimate of the work to satisfy it.
  float cost(Literal literal) const { return costs_[literal]; }
  /// That there is no successor.
  Literal deadEnd(uint32_t relation) const { return deadEnds_.at(relation); }
  auto relations() const { return llvm::make_first_range(deadEnds_); }

  /// In K5 and KD5, T and 4 hold at each world that is seen, but not everywhere. The guard is those
  /// two axioms for each box of the formula. In the other logics it is `truth`.
  Literal guard(uint32_t relation) const { return guards_.lookup(relation); }
  /// Where there are guards: the box of one of the formula's boxes or diamonds, or else `truth`.
  Literal boxed(Literal literal) const { return boxed_.lookup(literal); }

  const Logic logic;
  const Habits habits;
  Literal root = 0;

private:
  struct View {
    uint32_t first = 0, count = 0;
    bool isRewritten = false;
  };

  Literal add(ir::Op kind, uint32_t index, llvm::SmallVector<Literal> operands);
  void translate(const ir::System& system);
  void setParts(Literal conjunction, llvm::ArrayRef<Literal> parts);
  void runPasses();
  bool mergeBoxes(llvm::SmallVector<Literal>& parts, llvm::ArrayRef<uint8_t> signs);
  void addGuards();

  ir::Store nodes_; ///< Operands are literals.
  std::vector<View> views_;
  std::vector<Literal> parts_;
  std::vector<float> costs_;
  std::map<uint32_t, Literal> deadEnds_;
  llvm::DenseMap<uint64_t, Literal> guards_;
  llvm::DenseMap<Literal, Literal> boxed_;
};

} // namespace lusv::modal
