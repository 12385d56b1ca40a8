// A node's body: the types of its statements, and that each stream is defined once.
#pragma once

#include "frontend/lustre/check/context.h"

namespace lusv::lustre::checking {

void checkBody(const Node& node, const Context& context);
/// Of the names that are defined, with noDecl for `_`, and with the indices that they share.
/// `written` says of which only a part is defined.
void checkEquation(llvm::ArrayRef<std::pair<DeclId, const Name*>> defined,
                   llvm::ArrayRef<Name> indices, const Expr& value, const ir::Span& at,
                   const Context& context, llvm::ArrayRef<Statement::Defined> written = {});

} // namespace lusv::lustre::checking
