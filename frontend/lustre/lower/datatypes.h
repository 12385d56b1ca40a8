// Algebraic datatypes. A value is one scalar, whose fields are packed.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

const Shape* dataShape(const TypeExpr& written, const Context& context);

/// A constructor's application, or its Test.
Term construct(const Expr& expr, const Context& context);
Term selectField(const Term& data, const Expr& selection, const Context& context);
Term match(const Expr& expr, const Context& context);

Value hasConstructor(const Term& data, uint32_t number, const Context& context);
/// They mean nothing unless the value has that constructor.
std::vector<Term> fieldsOf(const Term& data, uint32_t number, const Context& context);

} // namespace lusv::lustre::lowering
