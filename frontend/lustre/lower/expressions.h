// The walk over expressions, with the Boolean operators and conditionals.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

Term evaluate(const Expr& expr, const Context& context);
Value condition(const Expr& expr, const Context& context);
/// The same for the condition of an `if`, which is a decision whatever its form.
Value decision(const Expr& expr, const Context& context);
/// The values of the expressions, with each list spread out.
std::vector<Term> spread(llvm::ArrayRef<const Expr*> exprs, const Context& context);
Term list(llvm::ArrayRef<Term> terms, Shape::Kind kind, const ir::Span& at, const Context& context);
Term choose(Value condition, const Term& a, const Term& b, const ir::Span& at,
            const Context& context);
/// For what an equation or a call hands on: marks those values that are no mere copies.
Term handOver(const Expr& expr, const Context& context);
Value computed(Value value, const Context& context);

} // namespace lusv::lustre::lowering
