// What the workers have found for the targets of one VerifyRequest, and when each is handed on.
#pragma once

#include "backend/outcome.h"
#include "backend/portfolio/limits.h"

#include <functional>
#include <map>

namespace lusv::backend {

using WarningCallback = std::function<void(const std::string&)>;

struct VerifyCallbacks {
  /// Once for each target.
  std::function<void(uint32_t target, Outcome, Stop)> settled;
  // The rest may be left empty.
  std::function<void(uint32_t target, uint32_t safeSteps)> progress;
  WarningCallback warning;
  /// A settled target has a shorter trace, or one of the same length that is known to be shortest.
  /// Without this, a target is not settled until the search for those is over.
  std::function<void(uint32_t target, Outcome)> shorter;
  std::function<void(DetachedProof)> checked; ///< With Settings::reportsClaims.
};

class Verification {
public:
  Verification(VerifyCallbacks callbacks, size_t targets)
      : callbacks(std::move(callbacks)), outcomes_(targets), states_(targets), open_(targets) {}

  bool isOpen() const { return open_ != 0; }
  bool isOpen(uint32_t target) const { return states_[target] != Closed; }
  const Outcome& outcome(uint32_t target) const { return outcomes_[target]; }

  /// Returns whether that is news.
  bool noteSafe(uint32_t target, uint32_t steps);
  /// It must not contradict what is known.
  void record(uint32_t target, Outcome outcome);
  /// A solver may ignore its budget, so the search for a shorter trace is timed too. Returns the
  /// targets that this closes.
  std::vector<uint32_t> endWaits();
  void close(uint32_t target, Stop why);
  void finish(Stop why);

  VerifyCallbacks callbacks;

private:
  enum State : uint8_t { Open, Told, Closed };
  void tell(uint32_t target, Stop why);

  std::vector<Outcome> outcomes_;
  std::vector<State> states_;
  size_t open_;
  struct Wait {
    std::chrono::steady_clock::time_point since;
    uint64_t toldLength = 0;
    bool toldShortest = false;
  };
  std::map<uint32_t, Wait> waits_; ///< Of the targets whose traces may get shorter.
};

} // namespace lusv::backend
