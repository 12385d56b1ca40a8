// A run of a system, as the choices that it makes.
#pragma once

#include "ir/system.h"

#include <map>

namespace lusv::ir {

/// An unknown function's results by arguments. It is Scalar::zero wherever the table is silent.
using FunctionTable = std::map<std::vector<Scalar>, Scalar>;

/// Every choice that a run makes; all other values follow from these.
struct Trace {
  /// By step, then by position in System::inputs(). The run has one step per entry.
  std::vector<std::vector<Scalar>> inputs;
  /// By position in System::latches(). Ignored for a latch that has an initial value.
  std::vector<Scalar> initial;
  /// By position in System::functions().
  std::vector<FunctionTable> functions;

  size_t length() const { return inputs.size(); }
};

/// A run of that length in which every choice is false or zero.
Trace zeroTrace(const System& system, size_t length);

} // namespace lusv::ir
