// Records and tuples, and what they share with arrays: selection and update.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

Term record(const Expr& expr, const Context& context);
Term select(const Expr& expr, const Context& context);
Term update(const Expr& expr, const Context& context);

} // namespace lusv::lustre::lowering
