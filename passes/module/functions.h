// The functions of a system: the module's unknown ones, and one for each output of a recursive
// node.
#pragma once

#include "passes/module/frames.h"

#include <llvm/ADT/MapVector.h>

namespace lusv::passes {

class Functions {
public:
  Functions(const ir::Module& module, ir::System& system) : module_(module), system_(system) {}

  uint32_t unknown(uint32_t inModule);
  /// The variables on which the outputs of a recursive node depend.
  llvm::SmallVector<ir::Value> parameters(const ir::ModuleNode& node) const;
  /// Declares them, if that is new.
  std::vector<uint32_t> outputs(const ir::ModuleNode& node);
  /// Defines all that have been declared, and gives the ids of the nodes that do.
  std::set<ir::Id> define(ir::Diagnostics& diagnostics, const InlineOptions& options);

private:
  const ir::Module& module_;
  ir::System& system_;
  llvm::DenseMap<uint32_t, uint32_t> unknown_;
  llvm::MapVector<const ir::ModuleNode*, std::vector<uint32_t>> declared_;
};

} // namespace lusv::passes
