// The values in one of Z3's models. Nothing here is trusted: a trace is replayed.
#pragma once

#include "backend/smt/z3/sorts.h"
#include "ir/trace.h"

namespace lusv::backend {

/// The value of a term in the model, which is completed where it is silent. An array that the model
/// gives as a formula is read at the values which that mentions. Throws Inexpressible.
ir::Scalar decodeValue(const z3::model& model, const z3::expr& term, ir::Type type);
/// The same for a whole function.
ir::FunctionTable decodeFunction(const z3::model& model, const z3::func_decl& declared,
                                 const ir::Function& function);
/// Of a truth value or a number.
ir::Scalar decodeLiteral(const z3::expr& term, ir::Type type);

} // namespace lusv::backend
