// Runs a system on a file of inputs or on random ones, and judges its targets.
#pragma once

#include "ir/diagnostics.h"
#include "ir/system.h"

#include <lusv/simulator.h>

namespace lusv::detail {

/// Of the request, it does not use the path, the model or the properties. It hands on the
/// diagnostics, those that are there already too. `goesOn` is asked now and then.
Simulation runSystem(ir::System system, const SimulationRequest& request,
                     ir::Diagnostics& diagnostics, std::function<bool()> goesOn = {});

} // namespace lusv::detail
