// Callees with their static arguments filled in.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// A node, an operator or a built-in; never an alias or a parameter.
struct Callee {
  const Node* node = nullptr;
  const Expr* operation = nullptr;
  BuiltIn builtIn = BuiltIn::None;
  // The static arguments of each kind.
  std::vector<const Shape*> types;
  std::vector<Term> constants;
  std::vector<CalleeRef> callees;
  std::vector<size_t> sizes; ///< In place of the constants, for an iterator and for `boolred`.

  size_t copies = 1; ///< Of a node or an operator, that one call makes.
  size_t number = 0; ///< Equal only for callees that mean the same.
  llvm::StringRef name;
  std::string variant; ///< The arguments, for display.
};

CalleeRef calleeOf(const Expr& written, const Context& context);
/// Gives the node's constant and node parameters their meaning in the context's scope.
void bindStatics(const Node& node, const Callee& given, const Context& context);
/// A call that runs on the context's clock, and whose faults count by the context's use.
Term apply(const Callee& callee, llvm::ArrayRef<Term> arguments, const ir::Span& at,
           const Context& context);
Term with(const Expr& expr, const Context& context);

} // namespace lusv::lustre::lowering
