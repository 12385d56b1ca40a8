// The frame of an engine that looks for one inductive invariant for one target at a time.
#pragma once

#include "backend/engines/engine.h"
#include "backend/smt/smt.h"

namespace lusv::backend {

class InvariantSearch {
public:
  enum SearchStatus : uint8_t {
    Going,
    Crawling, ///< Going, so slowly that BMC should have as much work before its next turn.
    Spent,    ///< It must be started afresh, with more work.
    Proved,
    Reachable,
    GaveUp
  };
  virtual ~InvariantSearch() = default;
  virtual SearchStatus advance() = 0;
  /// After Proved: inductive given the store's lemmas, and excludes the target.
  virtual ir::Value invariant() = 0;
  /// Whether it picks up new lemmas as it goes. If not, it is started afresh now and then.
  virtual bool followsLemmas() const { return false; }
  /// Whether another program does the search. Few such are kept at once, and it is no news if one
  /// gives a wrong invariant.
  virtual bool isForeign() const { return false; }
};

/// What earlier searches for the same target came to.
struct Attempt {
  uint64_t units = 0; ///< As much as they have had.
  unsigned failures = 0;
};

/// The conjuncts of the store's lemmas, from this one on, that read no variable outside the cone.
std::vector<ir::Value> lemmasWithin(EvidenceStore& store, llvm::ArrayRef<ir::Value> cone,
                                    size_t first = 0);

using MakeSearch = std::unique_ptr<InvariantSearch> (*)(EvidenceStore&, uint32_t target, Attempt);

template <class Kind>
std::unique_ptr<InvariantSearch> makeSearch(EvidenceStore& store, uint32_t target,
                                            Attempt attempt) {
  return std::make_unique<Kind>(store, target, attempt);
}

/// Gives the open targets turns, and has BMC supply the trace for one that is found reachable.
std::unique_ptr<Engine> perTarget(EvidenceStore& store, Bmc& bmc, llvm::StringRef name,
                                  MakeSearch make);

} // namespace lusv::backend
