// Asks the solver for a step's inputs, where guessing has failed to keep the assumptions.
#pragma once

#include "backend/engines/driver.h"
#include "backend/smt/path.h"

namespace lusv::backend {

class StepSolver {
public:
  StepSolver(Smt& smt, ir::System& system, const Vocabulary& vocabulary, Driver& driver)
      : smt_(smt), system_(system), vocabulary_(vocabulary), driver_(driver) {}

  /// Does what Driver::step does, from the driver's state. Returns false if it finds no inputs.
  bool step(bool keepsGuards);

private:
  Smt& smt_;
  ir::System& system_;
  const Vocabulary& vocabulary_;
  Driver& driver_;
  std::optional<Path> path_; ///< Of one step.
  uint32_t solved_ = 0;
};

} // namespace lusv::backend
