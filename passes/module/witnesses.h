// A system has no quantifiers. One free value stands for a `forall` that is only checked, or for an
// `exists` that is only assumed; any other is refused.
#pragma once

#include "passes/module/copier.h"

namespace lusv::passes {

/// Sets Frame::chosenAnew, and gives the frame's quantifiers.
std::vector<ir::Value> chooseWitnesses(const ir::Module& module, Frame& frame,
                                       ir::Diagnostics& diagnostics);

struct WitnessReaders {
  std::vector<ir::Value> assertions; ///< Of called nodes.
  std::vector<ir::Value> faults;
};

/// Once the system is whole: refuses a quantifier whose one free value would rule out runs, or let
/// in others.
void checkWitnesses(const ir::Module& module, const Frame& frame, ir::Value quantifier,
                    const ir::System& system, const WitnessReaders& readers,
                    ir::Diagnostics& diagnostics);

} // namespace lusv::passes
