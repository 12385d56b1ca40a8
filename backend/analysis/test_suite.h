// Runs that together reach many goals, and as few of them as it takes.
#pragma once

#include "ir/evaluator.h"
#include "ir/trace.h"

namespace lusv::backend {

class TestSuite {
public:
  struct Test {
    ir::Trace trace;
    std::map<uint32_t, uint64_t> steps; ///< By goal, where it first holds.
  };

  /// The system must outlive this.
  TestSuite(const ir::System& system, std::vector<ir::Value> goals, ir::Decider decider)
      : system_(system), goals_(std::move(goals)), decider_(std::move(decider)),
        isCovered_(goals_.size()) {}

  /// Replays a run, of which the steps up to a broken assumption count. Gives the goals that no
  /// earlier one reached.
  std::vector<uint32_t> add(ir::Trace trace);
  /// Adds random runs, with a bound on the work.
  void simulate(uint32_t seed, llvm::function_ref<bool()> isStopped);
  bool isCovered(uint32_t goal) const { return isCovered_[goal]; }

  /// Each has a goal that no other has, at its last step.
  std::vector<Test> fewest() const;

private:
  const ir::System& system_;
  std::vector<ir::Value> goals_;
  ir::Decider decider_;
  std::vector<bool> isCovered_;
  std::vector<Test> tests_;
};

} // namespace lusv::backend
