// Bounded model checking (Biere, Cimatti, Clarke and Zhu, 1999): for d = 0, 1, ..., is
// Init(0) and Trans(0, 1) ... Trans(d-1, d) and Bad(d) satisfiable? All targets share one
// unrolling.
#pragma once

#include "backend/engines/evidence_store.h"
#include "backend/smt/path.h"

namespace lusv::backend {

class Bmc {
public:
  explicit Bmc(EvidenceStore& store) : store_(store) {}

  /// One query, at the smallest depth that some open target has not been checked at. A trace is
  /// credited to `engine`. Returns false if no target is left within the depth limit.
  bool advance(llvm::StringRef engine);
  /// Whether it will get no further with the target.
  bool isStuck(uint32_t target) const { return stuck_.contains(target); }
  /// Whether a query about it may never end, so that it has an unrolling apart from the others.
  bool isSlow(uint32_t target) const { return slow_.contains(target); }

  /// Set when it runs as an engine of its own, which then gets the credit.
  bool standsAlone = false;

private:
  struct Lane {
    std::optional<Path> path;
    uint32_t depth = 0;
    uint64_t work = 0;
    bool oneAtATime = false;
    size_t batch = SIZE_MAX;      ///< The most targets in one query.
    size_t models = 0, asked = 0; ///< Of this path: models read, and targets asked about.
  };

  bool advance(llvm::StringRef engine, bool isSlowLane);

  EvidenceStore& store_;
  Lane lanes_[2];
  llvm::DenseSet<uint32_t> stuck_, slow_;
  size_t turn_ = 0;
};

} // namespace lusv::backend
