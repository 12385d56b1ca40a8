// A free value that a condition ties to other streams depends on them, as if by an equation. If
// they depend on it in turn, the condition can silently restrict the inputs.
#pragma once

#include "passes/module/copier.h"

namespace lusv::passes {

class Ties {
public:
  explicit Ties(const ir::System& system) : system_(system) {}

  /// Ties the chosen values to each other, and to the wires that `isGiven`, wherever one conjunct
  /// of a condition reads both at the same step.
  void add(llvm::ArrayRef<ir::Value> chosen, llvm::ArrayRef<ir::Value> conditions,
           llvm::function_ref<bool(const ir::Stream&)> isGiven);
  void reportCycles(const ir::Rules& rules, ir::Diagnostics& diagnostics) const;

private:
  llvm::ArrayRef<ir::Value> reads(ir::Value value) const;

  const ir::System& system_;
  std::map<ir::Value, std::vector<ir::Value>> ties_;
};

} // namespace lusv::passes
