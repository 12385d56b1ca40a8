// A system of Booleans and bit-vectors in BTOR2 (Niemetz, Preiner, Wolf and Biere, 2018).
#pragma once

#include "ir/system.h"

namespace lusv::backend {

/// With a `bad` line for each target. It must depend on no other type, and no unknown function.
std::string btor2(ir::System& system);

} // namespace lusv::backend
