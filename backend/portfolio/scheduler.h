// Runs jobs on worker processes, relays lemmas and bounds between them, and enforces the limits
// from outside the solver. It needs no solver itself.
#pragma once

#include "backend/portfolio/process.h"

#include <atomic>
#include <chrono>
#include <functional>
#include <list>

namespace lusv::backend {

using Deadline = std::optional<std::chrono::steady_clock::time_point>;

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

class Scheduler {
public:
  struct Listeners {
    /// Once for each target. It may add further jobs.
    std::function<void(uint32_t target, Outcome, Stop)> settled;
    std::function<void(uint32_t target, uint32_t safeSteps)> progress;
    std::function<void(const std::string&)> warning;
  };

  /// Starts one worker at once, so that it is ready by the time that there is a job.
  explicit Scheduler(Limits limits);
  ~Scheduler();

  /// With no engines named, the job gets the whole portfolio. It may have a deadline of its own.
  void add(Job job, Listeners listeners, Deadline deadline = {});
  void setDeadline(Deadline deadline) { limits_.deadline = deadline; }
  /// Returns when every target is settled, and calls `tick` about ten times a second. Fails if no
  /// worker starts, or if two checked results contradict each other.
  llvm::Error run(llvm::function_ref<void()> tick = {});

private:
  struct Problem;
  struct Assignment;

  llvm::Error schedule(bool rotate);
  llvm::Error listen();
  llvm::Error hear(Assignment& from, Message message);
  void relay(const Assignment& from, const Message& message);
  void lose(Assignment& assignment, Stop why);
  void capMemory();
  void retire(Stop everything);

  Limits limits_;
  std::unique_ptr<WorkerProcess> spare_;
  std::list<Problem> problems_;
  std::list<Assignment> assignments_; ///< The first `jobs` of those that have work are running.
};

} // namespace lusv::backend
