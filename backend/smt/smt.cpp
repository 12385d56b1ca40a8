#include "backend/smt/smt.h"

#include "backend/smt/z3/sorts.h"

#include <algorithm>
#include <climits>
#include <utility>

namespace lusv::backend {

/// Any solver's statistics hold the context's 32-bit resource count.
struct Smt::Meter {
  z3::optimize source;
  unsigned last = 0;
};

Smt::Smt(SortReading reading) : context_(std::make_unique<z3::context>()) {
  meter_ = std::make_unique<Meter>(z3::optimize(*context_));
  sorts_ = std::make_unique<Sorts>(*context_, reading == SortsAsIntegers);
}

Smt::~Smt() = default;

uint64_t Smt::work() {
  const z3::stats statistics = meter_->source.statistics();
  for (unsigned i = 0; i < statistics.size(); ++i)
    if (statistics.key(i) == "rlimit count") {
      const unsigned now = statistics.is_uint(i)
                               ? statistics.uint_value(i)
                               : static_cast<uint64_t>(statistics.double_value(i));
      work_ += now - std::exchange(meter_->last, now);
    }
  return work_;
}

unsigned Smt::millisecondsLeft() const {
  if (!deadline)
    return UINT_MAX;
  const auto left = *deadline - std::chrono::steady_clock::now();
  return std::clamp<int64_t>(std::chrono::ceil<std::chrono::milliseconds>(left).count(), 1,
                             UINT_MAX);
}

} // namespace lusv::backend
