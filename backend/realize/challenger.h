// The environment's side: finds a state and an input at which the strategy breaks a duty.
#pragma once

#include "backend/realize/asker.h"
#include "backend/realize/patches.h"
#include "ir/trace.h"

namespace lusv::backend {

/// Each search gives the model that shows one, or null.
class Challenger {
public:
  Challenger(Smt& smt, Arena& arena, const Part& part, const Patches& patches);

  /// States that need no answer, since they are lost or no run gets there.
  void exclude(ir::Value states);
  void addAvoidance(ir::Value duty);

  Solver* anywhere() { return find({}); }
  /// At the end of a run of so many steps before it, in which the duties are kept by any outputs.
  Solver* after(uint32_t steps);
  /// With these values of the part's latches, and then of its inputs.
  Solver* at(llvm::ArrayRef<ir::Scalar> values);
  /// The run that after() has just found, with no table for any function.
  ir::Trace trace(uint32_t steps);

private:
  struct EarlierStep {
    ir::ValueMap images;
    ir::Value isTaken;
  };
  Solver* find(std::vector<ir::Value> assuming);
  void addEarlierStep();

  Arena& arena_;
  ir::System& system_;
  const Part& part_;
  const Patches& patches_;
  Asker asker_;
  ir::Value duties_, kept_; ///< The second has the avoidances too.
  std::vector<ir::Value> excluded_;
  std::vector<EarlierStep> earlier_; ///< The latest first.
  size_t facts_ = 0;
};

} // namespace lusv::backend
