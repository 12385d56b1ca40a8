// A run of a system, as the choices that it makes.
#pragma once

#include "ir/system.h"

#include <map>

namespace lusv::ir {

/// An unknown function's results by arguments. Wherever the table is silent, the result is that of
/// the entry with no arguments, or else Scalar::zero.
using FunctionTable = std::map<std::vector<Scalar>, Scalar>;

/// The table gains the entry if it has no default, so that a stored trace leaves nothing open.
Scalar lookUp(FunctionTable& table, const Function& function, llvm::ArrayRef<Scalar> arguments);

/// Every choice that a run makes; all other values follow from these.
struct Trace {
  /// By row, then by position in System::inputs().
  std::vector<std::vector<Scalar>> inputs;
  /// By position in System::latches(). Ignored for a latch that has an initial value.
  std::vector<Scalar> initial;
  /// By position in System::functions().
  std::vector<FunctionTable> functions;

  /// For how many steps each row's inputs are held. Empty if each row is one step.
  std::vector<uint64_t> repeats;

  uint64_t steps(size_t row) const { return repeats.empty() ? 1 : repeats[row]; }
  uint64_t length() const;
  /// Ends it at that step of that row. The last step has a row of its own.
  void cut(size_t row, uint64_t step);
};

/// A run of that length in which every choice is false or zero.
Trace zeroTrace(const System& system, size_t length);

/// That the system's functions give what the tables say.
std::vector<Value> tableEquations(System& system, llvm::ArrayRef<FunctionTable> tables);
/// Defines each unknown function of the system by its table.
void defineByTables(System& system, llvm::ArrayRef<FunctionTable> tables);

} // namespace lusv::ir
