// A model as a Graphviz graph.
#pragma once

#include "modal/check/reason.h"
#include "modal/check/sketch.h"

namespace lusv::modal {

/// Marks the reason's path, if there is one. The caption says what the strokes leave out.
void printDot(const KripkeModel& model, std::vector<Stroke> strokes, const std::string& caption,
              const Witness* reason, llvm::raw_ostream& out);

} // namespace lusv::modal
