// The edges of a frame that a reader needs, who knows its logic.
#pragma once

#include "modal/check/logic.h"
#include "modal/check/model.h"

namespace lusv::modal {

struct Stroke {
  Edge edge;
  bool isBothWays = false;
};

/// The model is as it was listed, and its frame is one of the logic's.
std::vector<Stroke> sketch(const KripkeModel& model, llvm::ArrayRef<uint32_t> relations,
                           Logic logic);

} // namespace lusv::modal
