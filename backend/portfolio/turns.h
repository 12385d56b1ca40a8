// Who runs next, when more workers are wanted than there are cores, or than may be alive. Whoever
// has had the least time goes first, so a hard job delays an easy one by a bounded factor.
#pragma once

#include "backend/portfolio/pool.h"

#include <functional>
#include <set>

namespace lusv::backend {

/// Work for one process.
struct Task {
  using Duration = std::chrono::steady_clock::duration;

  /// Sends the request to a new process. A task that has lost its process starts again.
  std::function<void()> start;
  bool isSecond = false; ///< It helps another task, and most jobs need no help.
  bool isLight = false;  ///< It has a small budget, and need not wait for a core.
  bool isIdle = false;
  std::unique_ptr<WorkerProcess> process;

  // For Turns alone.
  Duration used{}, usedAtStart{}, usedAtTurn{};
  uint64_t number = 0;
  bool isRunning = false, isPaused = false;
};

class Turns {
public:
  explicit Turns(unsigned jobs) : jobs_(jobs) {}

  /// The task must stay where it is until it is removed.
  void add(Task& task);
  /// Its process is kept for another task, if it has done little and is not lost.
  void remove(Task& task, bool isLost = false);
  /// Pauses, resumes, starts and ends processes.
  llvm::Error schedule();
  /// Whether some task waits for its turn.
  bool isContended() const;

  /// Those that have a process.
  const std::vector<Task*>& live() const { return live_; }
  WorkerPool pool;

private:
  struct GoesFirst {
    bool operator()(const Task* a, const Task* b) const;
  };
  void account();
  Task* choose(bool onlyLight);
  Task* victim(const Task& waiting) const;
  llvm::Error begin(Task& task);
  size_t mostAlive() const;

  unsigned jobs_;
  std::vector<Task*> live_;
  std::set<Task*, GoesFirst> waiting_;
  uint64_t added_ = 0;
  std::chrono::steady_clock::time_point last_;
};

} // namespace lusv::backend
