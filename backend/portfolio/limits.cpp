#include "backend/portfolio/limits.h"

#include "backend/portfolio/process.h"

namespace lusv::backend {

using std::chrono::steady_clock;

Deadline deadlineIn(std::optional<double> seconds) {
  constexpr double longest = 1e9; // The clock's ticks overflow not far above this.
  if (!seconds || !(*seconds < longest))
    return std::nullopt;
  return steady_clock::now() +
         std::chrono::microseconds(static_cast<int64_t>(std::max(*seconds, 0.0) * 1e6));
}

std::string toString(Stop stop) {
  return std::array{"",       "the engines gave up", "timeout",
                    "memory", "interrupted",         "a worker crashed"}[static_cast<int>(stop)];
}

Stop limitReached(const Limits& limits) {
  if (limits.interrupt && *limits.interrupt)
    return Stop::Interrupted;
  if (limits.deadline && steady_clock::now() >= *limits.deadline)
    return Stop::Timeout;
  return limits.memoryBytes && residentBytes() > *limits.memoryBytes ? Stop::Memory : Stop::None;
}

} // namespace lusv::backend
