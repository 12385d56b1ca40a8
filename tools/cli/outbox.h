// Results on their way to a program that reads them as they come, and takes each only once.
#pragma once

#include <lusv/check.h>

#include <chrono>
#include <map>

namespace lusv::cli {

/// A trace that may not be the shortest waits a moment for a shorter one.
class Outbox {
public:
  static constexpr std::chrono::milliseconds patience{250};

  /// With `mustWait`, the result is not due before the patience is up in any case.
  void add(const PropertyResult& result, bool mustWait = false);
  /// Does nothing if the result has been taken.
  void replace(const PropertyResult& result);
  std::vector<PropertyResult> takeDue();
  bool isEmpty() const { return waiting_.empty(); }

private:
  std::multimap<std::chrono::steady_clock::time_point, PropertyResult> waiting_;
};

} // namespace lusv::cli
