// IC3's frames, in one solver. Frame 0 is Init, and frame i holds in every state that i steps or
// fewer reach. A cube is stored at the last frame that excludes it.
#pragma once

#include "backend/engines/ic3/abstraction.h"

namespace lusv::backend::ic3 {

/// The solver could not answer, or the time is up.
struct NoAnswer {};

class Frames {
public:
  Frames(Smt& smt, Abstraction& abstraction);

  unsigned last() const { return cubes_.size() - 1; }
  void open();
  const std::vector<Cube>& cubes(unsigned frame) const { return cubes_[frame]; }
  /// Also drops what the cube makes needless.
  void exclude(const Cube& cube, unsigned frame);
  bool excludes(const Cube& cube, unsigned frame) const;

  /// Whether some step keeps the assumptions and these; `frame` limits the state that it starts in.
  bool admits(std::optional<unsigned> frame, std::vector<ir::Value> assuming);
  bool meetsInit(const Cube& cube);
  /// Whether no step leads into the cube from outside it, within the frame before. If so, the cube
  /// shrinks to the literals that this needs, and still misses Init.
  bool isBlocked(Cube& cube, unsigned frame);

  /// Brings in new lemmas, and sheds the solver's waste. It forgets the last answer.
  void refresh();
  Solver& solver() { return *solver_; }

private:
  void add(const Cube& cube, unsigned frame);

  Smt& smt_;
  Abstraction& abstraction_;
  std::unique_ptr<Solver> solver_;
  std::vector<std::vector<Cube>> cubes_;
  std::vector<ir::Value> flags_; ///< Each turns on its frame, and the next flag.
  std::vector<ir::Value> lemmas_;
  unsigned queries_ = 0;
};

} // namespace lusv::backend::ic3
