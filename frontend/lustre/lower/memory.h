// `pre` and `->`.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// The value at the last tick, for where something hides it at the first.
Value memory(Value value, const ir::Span& at, const Context& context);
/// The same with an unknown at the first tick, unless the context hides that.
Term previous(const Term& term, const ir::Span& at, const Context& context);
Term pre(const Expr& expr, const Context& context);
Term arrow(const Expr& expr, const Context& context);
/// Whether `seen` has had the term's value at some tick so far, this one included.
Value hasBeen(const Term& term, const Term& seen, const ir::Span& at, const Context& context);

} // namespace lusv::lustre::lowering
