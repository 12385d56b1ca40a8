// The passes. Each is defined in the file of its name, and has a row in pass_manager.cpp.
#pragma once

#include "passes/pass_manager.h"

namespace lusv::passes {

PassResult stripWires(ir::System& old, Statistics& statistics);
PassResult firstStep(ir::System& old, Statistics& statistics);
PassResult fold(ir::System& old, Statistics& statistics);
PassResult cone(ir::System& old, Statistics& statistics);
PassResult mergeLatches(ir::System& old, Statistics& statistics);
PassResult enumerate(ir::System& old, Statistics& statistics);
PassResult split(ir::System& old, Statistics& statistics);
PassResult negationNormalForm(ir::System& old, Statistics& statistics);
PassResult mergeBoxes(ir::System& old, Statistics& statistics);

} // namespace lusv::passes
