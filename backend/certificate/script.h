// A proof as an SMT-LIB 2 script that any solver can check.
#pragma once

#include "backend/certificate/conditions.h"
#include "backend/smt/smt.h"

namespace lusv::backend {

std::string certificateScript(Smt& smt, ir::System& system, const ir::Proof& proof,
                              const ir::Target& target, llvm::ArrayRef<ir::Value> tautologies = {});

} // namespace lusv::backend
