// Calls against their signatures, and the clocks of `merge`'s branches.
#pragma once

#include "frontend/lustre/check/written_types.h"

namespace lusv::lustre::checking {

/// What static arguments say of a callee's parameters.
struct Bindings {
  TypeArguments types = TypeArguments();
  llvm::DenseMap<DeclId, Size> sizes = llvm::DenseMap<DeclId, Size>();
};

/// The node's outputs. `expr` is the call, or the static argument that names the node.
Typed checkArguments(const Node& node, const Expr& expr, llvm::ArrayRef<Typed> arguments,
                     Bindings bound, const Context& context);
/// A call, an import of a contract, a `restart` or an `activate`.
Typed checkCall(const Expr& expr, const Context& context);
Typed checkMerge(const Expr& expr, const Context& context);
Typed checkCast(const Expr& expr, const Type* to, const Context& context);

} // namespace lusv::lustre::checking
