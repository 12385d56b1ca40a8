// Equations and blocks, which become one conditional for each scalar that they define.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// The value that each scalar stream is given, and where.
using Assignment = std::map<Value, std::pair<Value, ir::Span>>;

/// Of an equation, a block or a frame.
Assignment assignments(const Statement& statement, const Context& context);
/// Of an equation with these names on its left.
Assignment assignments(llvm::ArrayRef<Statement::Defined> defined, const Expr& value,
                       const Context& context);
void define(const Assignment& assignment, const Context& context);
Term last(const Expr& expr, const Context& context);

} // namespace lusv::lustre::lowering
