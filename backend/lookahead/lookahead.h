// Lowers targets that hold boxes, diamonds and stars to plain ones. The successors of a step are
// the steps from its next state whose inputs keep the assumptions.
#pragma once

#include "backend/lookahead/bounds.h"

namespace lusv::backend {

class Lookahead {
public:
  Lookahead(Smt& smt, ir::System system);
  Lookahead(const Lookahead&) = delete;
  Lookahead& operator=(const Lookahead&) = delete;

  /// The system with plain targets, and with fresh inputs after its own. They are reached wherever
  /// the modal ones are, and nowhere else once each question of the bounds is exact.
  ir::System lowered();

  /// A plain formula that some values of its fresh inputs make true where the literal is certain,
  /// or possible. "Some next step" takes its inputs fresh; all else comes from the bounds.
  ir::Value lower(SignedFormula literal, Side side);
  /// For a Boolean connective: the literal holds if all those of one of these lists do.
  std::vector<std::vector<SignedFormula>> ways(SignedFormula literal) const;

  ir::System system;
  const size_t ownInputs;
  Bounds bounds;

private:
  ir::Value atNextStep(ir::Value formula, ir::ValueMap& freshInputs);

  std::map<std::pair<SignedFormula, Side>, ir::Value> lowered_;
  size_t loweredAt_ = 0; ///< How many tautologies the bounds had then.
  std::map<SignedFormula, ir::ValueMap> freshInputs_;
};

} // namespace lusv::backend
