// Property-directed reachability, by Spacer.
#include "backend/engines/per_target.h"
#include "backend/engines/slice.h"

namespace lusv::backend {
namespace {

class SpacerSearch : public InvariantSearch {
public:
  SpacerSearch(EvidenceStore& store, uint32_t target, Allowance allowance)
      : allowance_(allowance), slice_(sliceFor(store, target)),
        spacer_(Spacer::make(store.smt, store.system(), slice_, store.settings.depth)) {}

  SearchStatus advance() override {
    if (slice_.theories.floats)
      return GaveUp;
    // On bit-vectors, Spacer works back from the target one value at a time, and may not stop.
    const bool crawls = slice_.theories.bitVectors && !slice_.theories.asIntegers;
    if (crawls && std::exchange(isFresh_, false))
      return Crawling;
    switch (spacer_->check(allowance_)) {
    case SatResult::Sat: return Reachable;
    case SatResult::Unsat: return Proved;
    case SatResult::Paused: return crawls ? Crawling : Going;
    case SatResult::Unknown: break;
    }
    return GaveUp;
  }

  ir::Value invariant() override { return spacer_->invariant(); }

private:
  Allowance allowance_;
  SafetyProblem slice_;
  std::unique_ptr<Spacer> spacer_;
  bool isFresh_ = true;
};

} // namespace

std::unique_ptr<Engine> makePdr(EvidenceStore& store, Bmc& bmc) {
  return perTarget(store, bmc, "pdr", makeSearch<SpacerSearch>);
}

} // namespace lusv::backend
