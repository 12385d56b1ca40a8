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
};

/// The conjuncts of the store's lemmas, from this one on, that read no variable outside the cone.
std::vector<ir::Value> lemmasWithin(EvidenceStore& store, llvm::ArrayRef<ir::Value> cone,
                                    size_t first = 0);

using MakeSearch = std::unique_ptr<InvariantSearch> (*)(EvidenceStore&, uint32_t target, Allowance);

template <class Kind>
std::unique_ptr<InvariantSearch> makeSearch(EvidenceStore& store, uint32_t target,
                                            Allowance allowance) {
  return std::make_unique<Kind>(store, target, allowance);
}

/// Gives the open targets turns, and has BMC supply the trace for one that is found reachable.
std::unique_ptr<Engine> perTarget(EvidenceStore& store, Bmc& bmc, llvm::StringRef name,
                                  MakeSearch make);

} // namespace lusv::backend
