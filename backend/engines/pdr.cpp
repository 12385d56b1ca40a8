// Property-directed reachability, by Spacer.
#include "backend/engines/per_target.h"
#include "backend/engines/slice.h"

namespace lusv::backend {
namespace {

class SpacerSearch : public InvariantSearch {
public:
  SpacerSearch(EvidenceStore& store, uint32_t target, Attempt attempt)
      : store_(store), attempt_(attempt), slice_(sliceFor(store, target)) {}

  SearchStatus advance() override {
    // Z3 5.1 can crash on the `map` that a merge of arrays becomes.
    if (slice_.theories.floats || slice_.theories.merges)
      return GaveUp;
    // On bit-vectors, Spacer works back from the target one value at a time, and may not stop.
    const bool crawls = slice_.theories.bitVectors && !slice_.theories.asIntegers;
    if (crawls && std::exchange(isFresh_, false))
      return Crawling;
    const uint64_t factor = crawls || slice_.theories.nonlinear ? 1 : tuning::spacerWorkFactor;
    if (!spacer_)
      spacer_ = Spacer::make(
          store_.smt, store_.system(), slice_,
          {store_.settings.depth,
           static_cast<unsigned>(std::min<uint64_t>(factor * attempt_.units, 1U << 31)),
           attempt_.failures});
    switch (spacer_->advance()) {
    case SatResult::Sat: return Reachable;
    case SatResult::Unsat: return Proved;
    case SatResult::Paused: return crawls ? Crawling : Going;
    case SatResult::Unknown: break;
    }
    return spacer_->isSpent() ? Spent : GaveUp;
  }

  ir::Value invariant() override { return spacer_->invariant(); }
  bool isForeign() const override { return true; }

private:
  EvidenceStore& store_;
  Attempt attempt_;
  SafetyProblem slice_;
  std::unique_ptr<Spacer> spacer_;
  bool isFresh_ = true;
};

} // namespace

std::unique_ptr<Engine> makePdr(EvidenceStore& store, Bmc& bmc) {
  return perTarget(store, bmc, "pdr", makeSearch<SpacerSearch>);
}

} // namespace lusv::backend
