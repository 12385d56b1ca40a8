// The limits on a run, and why it stopped.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>

namespace lusv::backend {

using Deadline = std::optional<std::chrono::steady_clock::time_point>;

Deadline deadlineIn(std::optional<double> seconds);

struct Limits {
  unsigned jobs = 1; ///< Workers that run at once.
  Deadline deadline;
  std::optional<uint64_t> memoryBytes; ///< Of this process and its workers together.
  const std::atomic<bool>* interrupt = nullptr;
};

/// Why a target was left unknown, or its optimum unfinished.
enum class Stop : uint8_t { None, Exhausted, Timeout, Memory, Interrupted, Crashed };

std::string toString(Stop stop);

/// The limit that has been reached, by this process alone.
Stop limitReached(const Limits& limits);

} // namespace lusv::backend
