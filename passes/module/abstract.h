// Replaces callees by their contracts. That adds runs, if the contracts hold.
#pragma once

#include "ir/module.h"

namespace lusv::passes {

/// A copy of the main nodes and of all that they need. Each other node with a body
/// that `isAbstract` picks loses it. Ids stay as they are.
ir::Module abstract(const ir::Module& module, llvm::ArrayRef<ir::NodeIndex> mains,
                    llvm::function_ref<bool(const ir::ModuleNode&)> isAbstract);

/// A copy of the node and of all that its contract needs, in which its outputs are free.
ir::Module contractAlone(const ir::Module& module, ir::NodeIndex main);

/// What `--compositional` abstracts.
inline bool hasUsableContract(const ir::ModuleNode& node) {
  return node.hasContract && !node.isTransparent;
}

} // namespace lusv::passes
