// Lowers targets that hold boxes and diamonds to plain ones. The successors of a step are the steps
// from its next state whose inputs keep the assumptions.
#pragma once

#include "backend/smt/smt.h"
#include "ir/system.h"

#include <llvm/ADT/DenseMap.h>
#include <map>

namespace lusv::backend {

class Lookahead {
public:
  /// That a formula has a truth value.
  using SignedFormula = std::pair<ir::Value, bool>;

  Lookahead(Smt& smt, ir::System system);

  /// The system with plain targets, and with fresh inputs after its own.
  ir::System lowered();
  /// The lowering is exact if these are valid.
  const std::vector<ir::Value>& tautologies() const { return tautologies_; }
  /// Has a fresh solver confirm them, or throws std::runtime_error.
  void check();

  /// A plain formula that some values of its fresh inputs make true exactly where the literal
  /// holds. "Some next step" takes its inputs fresh; "no next step" eliminates them.
  ir::Value lower(SignedFormula literal);
  /// For a Boolean connective: the literal holds if all those of one of these lists do.
  std::vector<std::vector<SignedFormula>> ways(SignedFormula literal) const;
  bool isModal(ir::Value value) const { return isModal_[value.id]; }

  ir::System system;
  const size_t ownInputs;
  const ir::Value assumed;

private:
  ir::Value exact(ir::Value formula);
  ir::Value atNextStep(ir::Value formula);

  Smt& smt_;
  std::vector<bool> isModal_;
  std::map<SignedFormula, ir::Value> lowered_;
  llvm::DenseMap<ir::Value, ir::Value> exact_;
  std::vector<ir::Value> tautologies_;
};

} // namespace lusv::backend
