// A system's steps as the searches for layers and traps see them: folded, and within a budget.
#pragma once

#include "backend/lookahead/lookahead.h"
#include "backend/realize/asker.h"
#include "passes/folder.h"

namespace lusv::backend {

class Terrain {
public:
  Terrain(Smt& smt, Lookahead& lookahead);

  /// Folded, for a state that follows a step.
  ir::Value now(ir::Value term);
  /// The same, of a term over the latches at the next state.
  ir::Value next(ir::Value term);
  ir::Value goal(const Question& question, Side side) {
    return now(bounds.of(question.goal, side));
  }
  /// With these terms in place of inputs.
  ir::Value under(llvm::ArrayRef<std::pair<ir::Value, ir::Value>> move, ir::Value term);
  /// That these variables have these values, one formula for each.
  std::vector<ir::Value> equations(llvm::ArrayRef<ir::Value> variables,
                                   llvm::ArrayRef<ir::Scalar> values);

  Asker asker() const { return {smt, system, theories, allowance()}; }
  /// Lets the searches do this much more work.
  void grant(uint64_t units);
  uint64_t until() const { return until_; }
  Allowance allowance() const { return Allowance(std::min<uint64_t>(granted_, UINT32_MAX)); }
  /// Throws Stalled once that is used up.
  void pace();

  Smt& smt;
  ir::System& system;
  Bounds& bounds;
  passes::Folder fold;
  /// Those that the targets and the assumptions depend on.
  std::vector<ir::Value> latches, inputs;
  Theories theories;

private:
  ir::ValueMap now_, next_;
  uint64_t granted_ = 0, until_ = 0;
  uint32_t charged_; ///< The system's size when its growth was last counted as work.
};

} // namespace lusv::backend
