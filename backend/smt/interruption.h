// Lets another thread stop the queries of this one.
#pragma once

#include "backend/smt/smt.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <atomic>
#include <condition_variable>
#include <thread>

namespace lusv::backend {

/// While it lives and its flag is set, each query on its thread throws ir::Cancelled.
class Interruption {
public:
  explicit Interruption(const std::atomic<bool>& flag);
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  static bool isDue();
  static void during(Smt& smt, llvm::function_ref<void()> query);

private:
  void watch();

  const std::atomic<bool>& flag_;
  std::mutex lock_;
  std::condition_variable ends_;
  Smt* asked_ = nullptr;
  bool isOver_ = false;
  std::thread watcher_{[this] { watch(); }};
};

} // namespace lusv::backend
