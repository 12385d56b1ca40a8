// Records and tuples, and what they share with arrays: selection, update and equality.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

Term record(const Expr& expr, const Context& context);
Term select(const Expr& expr, const Context& context);
Term update(const Expr& expr, const Context& context);
Value equal(const Term& a, const Term& b, const Context& context);

} // namespace lusv::lustre::lowering
