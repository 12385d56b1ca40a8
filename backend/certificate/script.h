// A proof as an SMT-LIB 2 script that any solver can check.
#pragma once

#include "backend/certificate/conditions.h"
#include "backend/smt/smt.h"

namespace lusv::backend {

std::string certificateScript(Smt& smt, ir::System& system, const ir::Proof& proof,
                              const ir::Target& target, llvm::ArrayRef<Tautology> tautologies = {});

/// `preamble` is whole lines of comment, which say what the conditions mean.
std::string conditionsScript(Smt& smt, const ir::System& system, const Conditions& conditions,
                             llvm::StringRef preamble);
/// A line of comment that holds a name of the user's.
std::string commentOn(llvm::StringRef what, llvm::StringRef name);

} // namespace lusv::backend
