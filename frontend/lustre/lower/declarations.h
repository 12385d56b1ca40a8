// Nodes, and the constants and streams that they declare.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// All of it but Instantiated::index and isDeterminate.
Instantiated lowerNode(const Instantiation& wanted, Instantiator& program, NodeBuilder& builder);

void declareConstants(llvm::ArrayRef<Variable> variables, const Context& context);
void settleConstants(llvm::ArrayRef<Variable> variables, const Context& context);
/// An output, a local or a ghost, which is free until an equation defines it.
const Term& declare(const Variable& variable, ir::Role role, const Context& context);
const Term& lookUp(DeclId id, const Context& context);

} // namespace lusv::lustre::lowering
