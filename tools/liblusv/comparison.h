// The columns of a file of inputs that say what a run should give.
#pragma once

#include "tools/liblusv/circuit.h"
#include "tools/liblusv/stimulus.h"

#include <lusv/simulator.h>

namespace lusv::detail {

class Comparison {
public:
  /// Warns of the columns that it cannot place, and refuses a file with nothing to compare.
  Comparison(ir::System& system, Stimulus& file, const std::string& path,
             ir::Diagnostics& diagnostics);

  std::vector<ir::Value> roots() const;
  /// Of the step that the file has just driven.
  void compare(const ir::Evaluator& evaluator, Simulation& run);

private:
  struct Expected {
    size_t column;
    Shown shown;
    std::optional<size_t> target;
  };

  const ir::System& system_;
  Stimulus& file_;
  std::vector<Expected> expected_;
};

} // namespace lusv::detail
