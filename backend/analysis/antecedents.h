// The cases that a property is about, however it is spelt.
#pragma once

#include "ir/system.h"

namespace lusv::backend {

struct Antecedent {
  ir::Value holds; ///< With all that leads to it.
  ir::Location at;
  ir::Value mode; ///< Set if it is that a mode is active.
};

/// It adds values to the system.
std::vector<Antecedent> antecedentsOf(ir::System& system, const ir::Target& property);

} // namespace lusv::backend
