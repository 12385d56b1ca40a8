// Copies a system with changes, and works out the way back. Most passes are a plan for this.
#pragma once

#include "passes/pass_manager.h"

#include <functional>

namespace lusv::passes {

struct Plan {
  /// Whether to drop the streams that no assumption or target depends on.
  bool slice = false;
  /// Old values to read as other old values, which are constants or come earlier.
  ir::ValueMap replace{};
  /// A latch's new initial value, as an old constant, and the old term that it then stands for.
  llvm::DenseMap<ir::Value, std::pair<ir::Value, ir::Value>> restart{};
  /// Makes the image of an old operation from its operands' images. Default: the same operation.
  std::function<ir::Value(ir::System& to, ir::Value old, llvm::ArrayRef<ir::Value> operands)> make;
};

PassResult rebuild(const ir::System& old, const Plan& plan);

} // namespace lusv::passes
