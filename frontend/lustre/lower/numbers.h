// Numbers of every kind: literals, operators, casts, and the faults that --check looks for.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

Term literal(const Expr& expr, bool negative, const Shape& shape, const Context& context);
Term unary(const Expr& expr, const Context& context);
Term binary(const Expr& expr, const Context& context);
Term cast(const Expr& expr, const Shape& to, const Context& context);
Term bits(const Expr& expr, const Context& context);
Value convert(Value value, const Shape& from, const Shape& to, const Context& context);
mpz_class constantInteger(const Expr& expr, const Context& context);

} // namespace lusv::lustre::lowering
