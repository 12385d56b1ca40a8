#include "modal/solve/activity.h"

#include "modal/solve/tuning.h"

namespace lusv::modal {

void Activity::rise(uint32_t variable) {
  uint32_t place = entries_[variable].place;
  if (place == outside) {
    place = heap_.size();
    heap_.emplace_back();
  }
  for (; place > 0 && scoreAt((place - 1) / 2) < entries_[variable].score; place = (place - 1) / 2)
    put(heap_[(place - 1) / 2], place);
  put(variable, place);
}

uint32_t Activity::take() {
  const uint32_t top = heap_.front(), last = heap_.back();
  heap_.pop_back();
  uint32_t place = 0;
  for (uint32_t child = 1; child < heap_.size(); place = child, child = 2 * child + 1) {
    child += child + 1 < heap_.size() && scoreAt(child + 1) > scoreAt(child) ? 1 : 0;
    if (scoreAt(child) <= entries_[last].score)
      break;
    put(heap_[child], place);
  }
  if (!heap_.empty())
    put(last, place);
  entries_[top].place = outside;
  return top;
}

void Activity::bump(uint32_t variable) {
  entries_[variable].score += increment_;
  entries_[variable].round = round_;
  if (entries_[variable].place != outside)
    rise(variable);
}

void Activity::decay() {
  constexpr double largest = 1e100;
  increment_ /= tuning::activityDecay;
  if (increment_ < largest)
    return;
  increment_ /= largest;
  for (Entry& entry : entries_)
    entry.score /= largest;
}

void Activity::narrow() {
  for (const uint32_t variable : heap_)
    entries_[variable].place = outside;
  heap_.clear();
  ++round_;
}

} // namespace lusv::modal
