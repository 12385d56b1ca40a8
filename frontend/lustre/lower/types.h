// From written types to shapes.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

const Shape* shapeOf(const TypeExpr& written, const Context& context);
const Shape* declaredShape(DeclId id, llvm::ArrayRef<const Shape*> arguments,
                           const Context& context);
const Shape* machine(unsigned width, bool isUnsigned, const ir::Span& at, const Context& context);
const Shape* arrayOf(const Shape& element, const Expr& size, const Context& context);
const Shape* unconstrained(const Shape& shape, const Context& context);

/// The written type arguments, or else those that the actual values give the formal types.
std::vector<const Shape*>
typeArguments(llvm::ArrayRef<Name> parameters, llvm::ArrayRef<const TypeExpr*> written,
              llvm::ArrayRef<std::pair<const TypeExpr*, const Shape*>> actuals, const ir::Span& at,
              const Context& context);

} // namespace lusv::lustre::lowering
