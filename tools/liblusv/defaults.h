// How the library's optional settings reach the back end.
#pragma once

#include "backend/portfolio/cores.h"
#include "backend/portfolio/limits.h"
#include "backend/portfolio/request.h"
#include "ir/cancellation.h"
#include "passes/pass_manager.h"

#include <lusv/engines.h>

#include <chrono>
#include <lusv/check.h>

namespace lusv::detail {

// The public enums repeat the back end's, so that public headers need none of ours.
static_assert(static_cast<int>(Answer::Unreachable) ==
              static_cast<int>(backend::Reachability::Unreachable));
static_assert(static_cast<int>(Optimum::Unconfirmed) ==
              static_cast<int>(backend::Optimum::Unconfirmed));

static_assert(static_cast<int>(Origin::Modal) == static_cast<int>(ir::Target::Origin::Modal));

inline unsigned jobsOrCores(unsigned jobs) { return jobs != 0 ? jobs : backend::usableCores(); }

/// A run that ends at its timeout still has its results to write.
inline backend::Deadline withGrace(backend::Deadline deadline) {
  return deadline ? backend::Deadline(*deadline + std::chrono::milliseconds(500)) : deadline;
}

using backend::deadlineIn;

inline ir::Cancellation cancelsAt(const backend::Limits& limits) {
  return ir::Cancellation([limits] { return limitReached(limits) != backend::Stop::None; });
}

inline std::optional<uint64_t> bytesIn(std::optional<uint64_t> megabytes) {
  return megabytes ? std::optional(std::min(*megabytes, UINT64_MAX >> 20) << 20) : std::nullopt;
}

} // namespace lusv::detail
