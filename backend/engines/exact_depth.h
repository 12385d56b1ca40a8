// BMC at one depth at a time, in any order, on one solver.
#pragma once

#include "backend/engines/evidence_store.h"
#include "backend/smt/path.h"

namespace lusv::backend {

class ExactDepth {
public:
  explicit ExactDepth(EvidenceStore& store)
      : store_(store), path_(store.smt, store.system(), Path::Initial) {}

  /// Leaves in the store a trace for each target that some run reaches at exactly this step.
  void ask(uint32_t depth);

private:
  EvidenceStore& store_;
  Path path_;
  /// For each step, a flag that turns on the assumptions up to it. Runs are finite, so those of a
  /// deeper question must not bind a shallower one.
  std::vector<ir::Value> reaches_;
};

} // namespace lusv::backend
