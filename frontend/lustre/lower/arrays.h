// Arrays, which flatten as Shape says.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// Whether the element that is held at this position exists.
Value isPresent(const Shape& array, size_t i, const Context& context);
/// Whether the array has no elements but those that are held.
Value isWhollyHeld(const Shape& array, const Context& context);
/// The Rest of an array that is made here of these scalars.
Value newRest(const Shape& array, llvm::ArrayRef<Value> scalars, const ir::Span& at,
              const Context& context);

Term arrayOf(llvm::ArrayRef<Term> elements, const ir::Span& at, const Context& context);
Term repeat(const Expr& expr, const Context& context);
Term slice(const Expr& expr, const Context& context);
Term concatenate(const Expr& expr, const Context& context);
Term readElement(const Term& array, const Expr& index, const Context& context);
Term writeElement(Term array, const Expr& index, const Term& element, const Context& context);

} // namespace lusv::lustre::lowering
