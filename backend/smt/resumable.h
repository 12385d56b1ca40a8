// A function that can stop part of the way, and go on later. It has a thread for its stack's sake:
// that never runs beside the caller's.
#pragma once

#include <functional>
#include <semaphore>
#include <thread>

namespace lusv::backend {

class Resumable {
public:
  explicit Resumable(std::function<void()> body) : body_(std::move(body)) {}
  /// Lets the body run to its end, with no further pause.
  ~Resumable();

  /// Runs the body until it pauses or ends. Returns whether it has ended.
  bool resume();
  /// For the body.
  void pause();

private:
  std::function<void()> body_;
  std::binary_semaphore bodysTurn_{0}, callersTurn_{0};
  bool hasEnded_ = false, isAbandoned_ = false;
  std::jthread thread_;
};

} // namespace lusv::backend
