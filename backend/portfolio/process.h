// A worker process, seen from outside. It is spawned, never forked, so its host may have threads.
#pragma once

#include "backend/portfolio/channel.h"

#include <atomic>
#include <sys/types.h>

namespace lusv::backend {

class WorkerProcess {
public:
  /// Runs $LUSV_WORKER, else the `lusv-worker` beside this program, else the one installed with the
  /// library, else the one of this build. It dies with the calling thread.
  static llvm::Expected<std::unique_ptr<WorkerProcess>> spawn();
  WorkerProcess(pid_t pid, int socket);
  ~WorkerProcess();

  void pause(bool paused) const;
  /// Does not wait, so that several can die at once; the destructor does.
  void kill() const;
  uint64_t residentBytes() const;
  /// Once its channel is closed: whether it ended by a fault of its own, and was not killed.
  bool hasFaulted() const;

  Channel channel;

private:
  pid_t pid_;
  std::atomic<pid_t>* running_ = nullptr; ///< Holds its id while it is not paused.
};

/// Stops or resumes all that are not paused. A signal handler may call it.
void suspendWorkers(bool suspended);

/// Of this process.
uint64_t residentBytes();

} // namespace lusv::backend
