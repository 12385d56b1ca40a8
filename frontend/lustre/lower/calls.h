// Calls and their clocks: `condact`, `activate`, `restart` and `merge`.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// A call, restarted or not. Its arguments are evaluated in `context`, and it runs as `callee`
/// does.
Term call(const Expr& expr, const Context& context, const Context& callee);
/// Adds a call that runs on the context's clock, and whose faults count by the context's use.
Term addInstance(Instantiation wanted, llvm::ArrayRef<Term> arguments,
                 llvm::ArrayRef<ir::Span> places, const Context& context);
/// The same, with nothing to end a recursion.
Term addPlainInstance(Instantiation wanted, llvm::ArrayRef<Term> arguments,
                      llvm::ArrayRef<ir::Span> places, const Context& context);
Term activate(const Expr& expr, const Context& context);
Term merge(const Expr& expr, const Context& context);
/// For a value that drives something with these effects, as a clock's condition does.
Context driving(const Effects& driven, const Context& context);
/// The types that a call or an import gives its node's type parameters.
std::vector<const Shape*> typeArguments(const Expr& call, llvm::ArrayRef<Term> arguments,
                                        const Context& context);

} // namespace lusv::lustre::lowering
