// Values that no equation gives: unknown functions, `any` and `choose`. To take two functions for
// one, or to leave out an argument, would rule out runs and so prove too much.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

#include <llvm/ADT/DenseSet.h>

namespace lusv::lustre::lowering {

/// There is one function for each name, variant and types.
Term unknownFunction(const std::string& name, const std::string& variant, const Shape& result,
                     llvm::ArrayRef<Value> arguments, const Context& context);
/// Records how the arguments and results of the function of this place are laid out.
void noteApplied(const ir::Span& at, llvm::ArrayRef<const Shape*> shapes, std::string rests,
                 const Context& context);
/// Whether the function of this place is to be given all rests, whatever this use reads.
bool takesAllRests(const ir::Span& at, const Context& context);
/// Tells apart the places, and the choices of the type arguments in scope.
std::string variantAt(const ir::Span& at, const Context& context);
/// Tells apart shapes whose scalars are grouped differently.
std::string layout(const Shape& shape);

/// The values on which the type depends.
std::vector<Value> mentionedBy(const Shape& shape, const Context& context);
/// Appends what holds the term's unknowns, outside an array or at a map's absent keys, if that is
/// in `read` or that is null. It says which.
std::string addRests(const Term& term, const llvm::DenseSet<Value>* read, std::vector<Value>& into,
                     const ir::Module& module);
/// All that the roots read, also through the variables that were made from `firstOwn` on.
llvm::DenseSet<Value> readBy(std::vector<Value> roots, uint32_t firstOwn, const ir::Module& module);
/// The inputs and the bound variables in scope: in a function, all else follows from these.
std::vector<Value> given(const Context& context);
Term chosen(const Expr& expr, const Context& context);

} // namespace lusv::lustre::lowering
