// How the library's optional settings reach the back end.
#pragma once

#include "backend/outcome.h"
#include "passes/pass_manager.h"

#include <llvm/Support/Threading.h>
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

inline unsigned jobsOrCores(unsigned jobs) {
  return llvm::hardware_concurrency(jobs).compute_thread_count();
}

inline std::optional<std::chrono::steady_clock::time_point>
deadlineIn(std::optional<double> seconds) {
  constexpr double longest = 1e9; // The clock's ticks overflow not far above this.
  if (!seconds || !(*seconds < longest))
    return std::nullopt;
  return std::chrono::steady_clock::now() +
         std::chrono::microseconds(static_cast<int64_t>(std::max(*seconds, 0.0) * 1e6));
}

inline std::optional<uint64_t> bytesIn(std::optional<uint64_t> megabytes) {
  return megabytes ? std::optional(std::min(*megabytes, UINT64_MAX >> 20) << 20) : std::nullopt;
}

inline std::vector<std::string> defaultPassNames() {
  std::vector<std::string> names;
  for (const passes::Pass& pass : passes::defaultPipeline())
    names.push_back(pass.name.str());
  return names;
}

} // namespace lusv::detail
