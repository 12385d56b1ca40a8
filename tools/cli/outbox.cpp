#include "tools/cli/outbox.h"

namespace lusv::cli {

using Clock = std::chrono::steady_clock;

void Outbox::add(const PropertyResult& result, bool mustWait) {
  const bool waits = mustWait || (result.trace && !result.isShortest);
  waiting_.emplace(Clock::now() + (waits ? patience : std::chrono::milliseconds()), result);
}

void Outbox::replace(const PropertyResult& result) {
  for (auto& [due, each] : waiting_)
    if (each.name == result.name && each.node == result.node)
      each = result;
}

std::vector<PropertyResult> Outbox::takeDue() {
  std::vector<PropertyResult> due;
  for (const Clock::time_point now = Clock::now();
       !waiting_.empty() && waiting_.begin()->first <= now;)
    due.push_back(std::move(waiting_.extract(waiting_.begin()).mapped()));
  return due;
}

} // namespace lusv::cli
