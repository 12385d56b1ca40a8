// A model as a Graphviz graph.
#pragma once

#include "modal/check/reason.h"

namespace lusv::modal {

/// Marks the reason's path, if there is one.
void printDot(const KripkeModel& model, const Witness* reason, llvm::raw_ostream& out);

} // namespace lusv::modal
