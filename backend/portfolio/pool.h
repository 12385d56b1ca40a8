// The worker processes that have no request. Starting one takes longer than an easy request does.
#pragma once

#include "backend/portfolio/process.h"

#include <chrono>

namespace lusv::backend {

class WorkerPool {
public:
  /// Starts one at once, so that it is ready by the time that there is a request.
  WorkerPool();
  ~WorkerPool();

  llvm::Expected<std::unique_ptr<WorkerProcess>> take();
  /// The worker is kept if it soon says that it has let go of its request.
  void dismiss(std::unique_ptr<WorkerProcess> worker);
  /// Reads from those dismissed, and kills the ones that are late.
  void listen();

  size_t size() const { return ready_.size() + dismissed_.size(); }
  bool hasReady() const { return !ready_.empty(); }
  /// Of those that are not ready yet.
  std::vector<int> sockets() const;
  uint64_t residentBytes() const;

private:
  struct Leaving {
    std::unique_ptr<WorkerProcess> worker;
    std::chrono::steady_clock::time_point until;
  };
  std::vector<std::unique_ptr<WorkerProcess>> ready_;
  std::vector<Leaving> dismissed_;
};

} // namespace lusv::backend
