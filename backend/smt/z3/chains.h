// Z3 gives each link of a chain of `ite`s a variable and two equations, which takes minutes on a
// table of thousands of rows. An operation is therefore moved into the branches of such a chain.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <z3++.h>

namespace lusv::backend {

/// The operation's result on the chain. Adds the number of links to `work`.
z3::expr intoBranches(z3::expr chain, llvm::function_ref<z3::expr(const z3::expr&)> operation,
                      size_t& work);

} // namespace lusv::backend
