// Lets long work be stopped from inside, so that no thread has to be left behind.
#pragma once

#include <cstdint>
#include <functional>

namespace lusv::ir {

/// Thrown through the work that is stopped.
struct Cancelled {};

class Cancellation {
public:
  Cancellation() = default;
  explicit Cancellation(std::function<bool()> isDue) : isDue_(std::move(isDue)) {}

  /// Cheap enough for an inner loop: it asks only now and then.
  void poll() {
    if (++polls_ % 4096 == 0)
      pollNow();
  }
  void pollNow() const {
    if (isDue_ && isDue_())
      throw Cancelled();
  }

private:
  std::function<bool()> isDue_;
  uint32_t polls_ = 0;
};

} // namespace lusv::ir
