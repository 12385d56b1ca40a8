// The variables of recent conflicts, the busiest first (VSIDS).
#pragma once

#include <cstdint>
#include <vector>

namespace lusv::modal {

class Activity {
public:
  void addVariable() { entries_.emplace_back(); }
  void bump(uint32_t variable);
  void decay();
  /// Offers only the variables that are bumped from now on.
  void narrow();

  /// Once it has no value again.
  void restore(uint32_t variable) {
    if (entries_[variable].round == round_ && entries_[variable].place == outside)
      rise(variable);
  }
  bool isEmpty() const { return heap_.empty(); }
  uint32_t take();

private:
  static constexpr uint32_t outside = UINT32_MAX;
  struct Entry {
    double score = 0;
    uint32_t place = outside, round = 0;
  };
  void rise(uint32_t variable);
  void put(uint32_t variable, uint32_t place) { entries_[heap_[place] = variable].place = place; }
  double scoreAt(uint32_t place) const { return entries_[heap_[place]].score; }

  std::vector<Entry> entries_;
  std::vector<uint32_t> heap_;
  double increment_ = 1;
  uint32_t round_ = 1;
};

} // namespace lusv::modal
