// Iterators, which become one call for each element; `condact<< >>`; the counting operators; `**`.
#pragma once

#include "frontend/lustre/lower/statics.h"

namespace lusv::lustre::lowering {

/// As apply.
Term applyBuiltIn(const Callee& callee, llvm::ArrayRef<Term> arguments, const ir::Span& at,
                  const Context& context);
Term power(const Expr& expr, const Context& context);

} // namespace lusv::lustre::lowering
