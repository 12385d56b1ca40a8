// One Z3 context, with the clock that engines share. It belongs to one thread.
#pragma once

#include "backend/technique.h"
#include "ir/tuning.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>

namespace z3 {
class context;
} // namespace z3

namespace lusv::backend {

class Sorts;

class Smt : public Techniques {
public:
  /// An evaluator takes the values of each sort to be the integers; a proof must not.
  enum SortReading : uint8_t { AnySorts, SortsAsIntegers };
  explicit Smt(SortReading reading = AnySorts);
  Smt(const Smt&) = delete;
  Smt& operator=(const Smt&) = delete;
  ~Smt();

  /// For this folder alone, as the build enforces.
  z3::context& z3() { return *context_; }
  Sorts& sorts() { return *sorts_; }
  /// All work done so far, in Z3's resource units, which repeat exactly from run to run.
  uint64_t work();
  /// Counts work that was done outside Z3.
  void charge(uint64_t units) { work_ += units; }

  uint32_t seed = 0; ///< For the solvers and simulators that are made from now on.

  /// Best effort: Z3 does not always notice.
  std::optional<std::chrono::steady_clock::time_point> deadline;
  bool isLate() const { return deadline && std::chrono::steady_clock::now() >= *deadline; }
  /// As Z3's `timeout` parameter.
  unsigned millisecondsLeft() const;

private:
  struct Meter;
  std::unique_ptr<z3::context> context_;
  std::unique_ptr<Meter> meter_;
  std::unique_ptr<Sorts> sorts_;
  uint64_t work_ = 0;
};

/// How much work one query may take before its engine yields. It doubles each time that it is not
/// enough, so a hard query wastes a constant share at worst.
class Allowance {
public:
  explicit Allowance(unsigned first = tuning::firstAllowance) : units_(first) {}
  unsigned units() const { return units_; }
  void grow() { units_ = units_ < (1U << 30) ? 2 * units_ : units_; }

private:
  unsigned units_;
};

} // namespace lusv::backend
