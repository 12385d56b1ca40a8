// From written types to types, and the inference of type arguments.
#pragma once

#include "frontend/lustre/check/context.h"

namespace lusv::lustre::checking {

using TypeArguments = llvm::DenseMap<DeclId, const Type*>;

const Type* typeOf(const TypeExpr& written, const Context& context);
const Type* enumType(const TypeExpr& written, const Context& context);
const Type* machine(unsigned width, bool isUnsigned, const ir::Span& at, const Context& context);
const Type* arrayOf(const Type* element, const Expr& size, const Context& context);
void checkRefinement(const TypeExpr& refinement, const Context& context);
void declareTypeParameters(llvm::ArrayRef<Name> parameters, const Context& context);

/// Reads type parameters off the type of an actual value. The first reading of each one stands.
void infer(const Type& formal, const Type* actual, TypeArguments& inferred, Types& types);
/// Those that are written, or else those that were inferred, if any could be.
TypeArguments typeArguments(llvm::StringRef of, const ir::Span& at, llvm::ArrayRef<Name> parameters,
                            llvm::ArrayRef<const TypeExpr*> written,
                            const std::optional<TypeArguments>& inferred, const Context& context);

} // namespace lusv::lustre::checking
