#include "backend/portfolio/verification.h"

#include "ir/tuning.h"

namespace lusv::backend {

using std::chrono::steady_clock;

bool Verification::noteSafe(uint32_t target, uint32_t steps) {
  if (steps <= outcomes_[target].safeSteps || !isOpen(target))
    return false;
  outcomes_[target].safeSteps = steps;
  if (callbacks.progress && states_[target] == Open)
    callbacks.progress(target, steps);
  return true;
}

void Verification::record(uint32_t target, Outcome outcome) {
  if (!isOpen(target))
    return;
  Outcome& known = outcomes_[target];
  const Shortening shortening = outcome.shortening;
  outcome.safeSteps = std::max(outcome.safeSteps, known.safeSteps);
  if (known.verdict == Reachability::Unknown || outcome.trace.length() <= known.trace.length())
    known = std::move(outcome);
  if (shortening != Shortening::Over)
    waits_.try_emplace(target, steady_clock::now());
  if (shortening == Shortening::Patient && callbacks.shorter)
    tell(target, Stop::None);
  if (shortening == Shortening::Over && known.optimum != Optimum::Unfinished)
    close(target, Stop::None);
}

std::vector<uint32_t> Verification::endWaits() {
  std::vector<uint32_t> closed;
  for (const auto& [target, wait] : waits_) {
    const std::chrono::duration<double> waited = steady_clock::now() - wait.since;
    if (waited.count() > tuning::shorterTraceMostSeconds)
      closed.push_back(target);
    else if (waited.count() > tuning::heldTraceMostSeconds && callbacks.shorter)
      tell(target, Stop::None);
  }
  for (const uint32_t target : closed)
    close(target, Stop::None);
  return closed;
}

void Verification::tell(uint32_t target, Stop why) {
  Outcome& known = outcomes_[target];
  const bool isFirst = std::exchange(states_[target], Told) == Open;
  if (const auto wait = waits_.find(target); wait != waits_.end()) {
    const uint64_t length = known.trace.length();
    known.isShortest |= length <= uint64_t{known.safeSteps} + 1;
    if (wait->second.toldLength == length && wait->second.toldShortest == known.isShortest)
      return;
    wait->second = {wait->second.since, length, known.isShortest};
  }
  if (isFirst)
    callbacks.settled(target, known, why);
  else
    callbacks.shorter(target, known);
}

void Verification::close(uint32_t target, Stop why) {
  if (!isOpen(target))
    return;
  tell(target, why);
  states_[target] = Closed;
  waits_.erase(target);
  --open_;
  outcomes_[target] = {outcomes_[target].verdict, outcomes_[target].engine};
}

void Verification::finish(Stop why) {
  for (uint32_t target = 0; target < outcomes_.size(); ++target)
    close(target, why);
}

} // namespace lusv::backend
