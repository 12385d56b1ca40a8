// A shortest run into a dead end. It explains a verdict, and proves nothing: a better component may
// avoid that one.
#pragma once

#include "backend/realize/request.h"
#include "backend/smt/smt.h"

namespace lusv::backend {

/// It has been replayed, and a solver has confirmed that its last step has no answer.
std::optional<DeadEnd> findDeadEnd(Smt& smt, ir::Game& game, uint64_t budget);

} // namespace lusv::backend
