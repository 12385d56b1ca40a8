// Whether a model's relations are those of a logic.
#pragma once

#include "ir/system.h"
#include "modal/check/logic.h"
#include "modal/check/model.h"

namespace lusv::modal {

/// Those that the formula or the model names.
std::vector<uint32_t> relationsOf(const ir::System& formula, const KripkeModel& model);

/// Of a model that has been closed: a sentence with the worlds that break a condition, if any do.
std::optional<std::string> frameFault(const KripkeModel& model, llvm::ArrayRef<uint32_t> relations,
                                      Logic logic);

} // namespace lusv::modal
