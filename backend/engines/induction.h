// The step of k-induction (Sheeran, Singh and Stalmarck, 2000): can k steps at which some cases are
// all false, in distinct states, be followed by one at which one of them is true?
#pragma once

#include "backend/smt/path.h"

namespace lusv::backend {

class InductionStep {
public:
  InductionStep(Smt& smt, ir::System& system, bool comparesStates)
      : system_(system), path_(smt, system, Path::Anywhere), comparesStates_(comparesStates) {}

  /// One query. On Sat it narrows the search: it forbids a repeated state, or else removes the
  /// cases that came true. `k` must not fall from one call to the next.
  SatResult refine(std::vector<ir::Value>& cases, uint32_t k, llvm::ArrayRef<ir::Claim> lemmas);
  /// After Unsat: that none of the cases ever holds, provided that none does before step k.
  ir::Claim claim(llvm::ArrayRef<ir::Value> cases, uint32_t k);

private:
  bool forbidRepeats(uint32_t k);

  struct Hypothesis {
    ir::Value flag;
    uint32_t steps = 0; ///< At how many steps the flag makes the case false.
  };
  ir::System& system_;
  Path path_;
  bool comparesStates_;
  llvm::DenseMap<ir::Value, Hypothesis> hypotheses_;
  uint32_t unrolled_ = 0;
  ir::Value distinct_; ///< Turns on the constraints against repeats, once there are any.
};

} // namespace lusv::backend
