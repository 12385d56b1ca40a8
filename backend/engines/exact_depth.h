// BMC at one depth at a time, in any order, on one solver.
#pragma once

#include "backend/engines/board.h"
#include "backend/smt/path.h"

namespace lusv::backend {

class ExactDepth {
public:
  explicit ExactDepth(Board& board)
      : board_(board), path_(board.smt, board.system(), Path::Initial) {}

  /// Leaves on the board a trace for each target that some run reaches at exactly this step.
  void ask(uint32_t depth);

private:
  Board& board_;
  Path path_;
  /// For each step, a flag that turns on the assumptions up to it. Runs are finite, so those of a
  /// deeper question must not bind a shallower one.
  std::vector<ir::Value> reaches_;
};

} // namespace lusv::backend
