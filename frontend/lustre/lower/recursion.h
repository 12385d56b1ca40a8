// A recursive call is made only where it decreases the measure, and is undefined elsewhere. So
// every function ends, and that it is never undefined is a property.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// The function whose body is being lowered.
struct Recursion {
  const Instantiation& wanted;
  std::vector<Term> constants, measure;
};

Recursion enterRecursion(const Instantiation& wanted, llvm::ArrayRef<Term> inputs,
                         const Context& context);
/// Makes the node that is called read all that its body can read of the callers.
void captureStatics(const Instantiation& wanted, const Context& context);
/// Both have been made of one contract, so their guarantees come in one order.
void linkDefinition(ir::ModuleNode& body, const ir::ModuleNode& called);
/// As addInstance, for a callee that is `rec`.
Term callRecursive(Instantiation wanted, llvm::ArrayRef<Term> arguments,
                   llvm::ArrayRef<ir::Span> places, const Context& context);

} // namespace lusv::lustre::lowering
