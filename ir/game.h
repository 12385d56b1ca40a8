// A contract as a game. At each step the environment picks inputs that keep the assumptions; the
// component sees them and the state, and picks outputs. It loses where a target is reached.
#pragma once

#include "ir/system.h"

namespace lusv::ir {

struct Game {
  /// No assumption reads an output of its own step. Each target has one case, which is the breach
  /// of a guarantee. The first is for what binds the outputs and is no guarantee, such as an enum's
  /// range. The environment picks the unknown functions, and the latches that start anywhere.
  System system;
  std::vector<uint32_t> outputs; ///< Positions in the system's inputs.

  std::vector<Value> outputValues() const {
    std::vector<Value> values;
    values.reserve(outputs.size());
    for (const uint32_t position : outputs)
      values.push_back(system.inputs()[position]);
    return values;
  }
  Value breach(uint32_t guarantee) const { return system.targets[guarantee].cases[0]; }
};

/// Positions in a game's targets, in rising order. The first target always counts, and is not
/// listed.
using Guarantees = std::vector<uint32_t>;

inline Guarantees allGuarantees(const Game& game) {
  Guarantees all;
  for (uint32_t each = 1; each < game.system.targets.size(); ++each)
    all.push_back(each);
  return all;
}

} // namespace lusv::ir
