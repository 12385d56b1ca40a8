// A system whose equations and assumptions can be turned off one by one.
#pragma once

#include "backend/portfolio/message.h"

namespace lusv::detail {

/// One equation or assumption of the source, in all its instances.
struct Part {
  bool isEquation;
  ir::Location at;
};

/// Makes the job one that finds a core, and gives the part that each switch stands for. A stream
/// whose equation is off is free. Without `equationsToo`, only assumptions get a switch.
std::vector<Part> addSwitches(backend::Job& job, bool equationsToo);

} // namespace lusv::detail
