// Asks the solver for a step's inputs, where guessing has failed to keep the assumptions.
#pragma once

#include "backend/engines/random_simulator.h"
#include "backend/smt/path.h"

namespace lusv::backend {

class StepSolver {
public:
  StepSolver(Smt& smt, ir::System& system, const Vocabulary& vocabulary, RandomSimulator& simulator)
      : smt_(smt), system_(system), vocabulary_(vocabulary), simulator_(simulator) {}

  /// Does what RandomSimulator::step does, from the simulator's state. Returns false if it finds no
  /// inputs.
  bool step(bool keepsGuards);

private:
  ir::Scalar onCircle();

  Smt& smt_;
  ir::System& system_;
  const Vocabulary& vocabulary_;
  RandomSimulator& simulator_;
  std::optional<Path> path_; ///< Of one step.
  uint32_t solved_ = 0;
  bool hasProducts_ = Theories::of(system_).nonlinear;
};

} // namespace lusv::backend
