// The types and effects of expressions.
#pragma once

#include "frontend/lustre/check/context.h"

namespace lusv::lustre::checking {

Typed check(const Expr& expr, const Context& context);
Typed checkCondition(const Expr& expr, const Context& context);
/// The values of the expressions, with each list spread out.
std::vector<Typed> spread(llvm::ArrayRef<const Expr*> exprs, const Context& context);
/// Of a value that is one or the other.
Typed either(const Typed& a, const Typed& b, const Expr& at, const Context& context);
/// Checks it when it is first needed.
Typed constant(DeclId id, const ir::Span& at, const Context& context);

/// Runs `part` in a context that notes its effects in Checked::inner too.
template <class Part>
auto noting(const Expr& expr, Context context, Part&& part) {
  Effects own;
  Effects* outer = std::exchange(context.effects, &own);
  auto result = part(context);
  *outer |= context.checker.result.inner[&expr] |= own;
  return result;
}

} // namespace lusv::lustre::checking
