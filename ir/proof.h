// Evidence that a target is unreachable. backend/certificate/ states the conditions that check it.
#pragma once

#include "ir/value.h"

#include <optional>
#include <vector>

namespace lusv::ir {

/// A Boolean value that holds at every step of every run, by k-induction.
struct Claim {
  Value formula;
  unsigned k = 1;
  /// Set where the induction step holds only on paths of distinct states: the terms, over latches
  /// alone, by which two states are compared.
  std::optional<std::vector<Value>> distinct;
};

/// Each claim may assume those before it; together they exclude the target.
using Proof = std::vector<Claim>;

} // namespace lusv::ir
