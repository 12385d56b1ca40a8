// Static arguments, and the calls that only an instance can resolve.
#pragma once

#include "frontend/lustre/check/calls.h"

namespace lusv::lustre::checking {

/// Of a node that may not have been checked yet, or that is a parameter: then, all it could have.
Effects effectsOf(const Node& node, const Context& context);
/// Checks the static arguments, and gives what a call does.
Effects checkCallee(const Expr& callee, const Context& context);
/// The outputs of a callee that has been checked. Faults are reported at `site`.
Typed applyCallee(const Expr& callee, const Expr& site, llvm::ArrayRef<Typed> arguments,
                  const Bindings& outer, const Context& context);
/// A static argument that is no node, with the parameters around it replaced.
Typed staticValue(const Expr& argument, const Bindings& outer, const Context& context);

Typed checkIndirectCall(const Expr& expr, const Context& context);
Typed checkWith(const Expr& expr, const Context& context);
void checkNodeParameter(const Node& parameter, const Context& context);
/// What holds of a node with static parameters, or of an alias, once its body is checked.
void checkTemplate(const Node& node, const Context& context);

} // namespace lusv::lustre::checking
