// Backward reachability: R(0) = exists i. Bad, and R(n+1) = R(n) or exists i. R(n)(next). Each
// quantifier goes cube by cube. If R stops growing and misses Init, its complement is an inductive
// invariant.
#include "backend/engines/per_target.h"
#include "backend/engines/slice.h"
#include "backend/smt/exists.h"
#include "backend/smt/substitute.h"

namespace lusv::backend {
namespace {

using ir::Value;

class Backward : public InvariantSearch {
public:
  Backward(EvidenceStore& store, uint32_t target, Attempt) : store_(store) {
    const ir::System& whole = store.system();
    const SafetyProblem slice = sliceFor(store, target);
    // It would go through the values of an array or a datatype one by one.
    if (slice.theories.isStructured())
      return;
    ir::ValueMap images;
    const auto image = [&](Value value) { return ir::translate(whole, value, system_, images); };
    for (const Value input : slice.inputs)
      images[input] = system_.addInput(whole.type(input), {"i"});
    for (const Value latch : slice.latches)
      toWhole_[images[latch] = system_.addLatch(whole.type(latch), {"s"})] = latch;
    for (const Value latch : system_.latches())
      toNext_[latch] = image(whole.next(toWhole_.at(latch)));
    init_ = image(slice.init);
    frontier_ = image(slice.bad);
    reached_.emplace(store.smt, system_, system_.inputs().vec(), image(slice.allowed),
                     slice.theories, Exists::Cubes);
  }

  SearchStatus advance() override {
    if (!reached_)
      return GaveUp;
    // Initial states come first, so that one is found as soon as a layer holds it.
    const SatResult answer = missesInit_ ? reached_->advance(allowance_, frontier_)
                                         : reached_->leavesOut({frontier_, init_}, allowance_);
    if (answer == SatResult::Paused || answer == SatResult::Unknown)
      return answer == SatResult::Paused ? Going : GaveUp;
    if (!missesInit_) {
      missesInit_ = answer == SatResult::Unsat;
      return missesInit_ ? Going : Reachable;
    }
    if (answer == SatResult::Sat)
      return Going;
    if (layerStart_ == reached_->disjuncts().size())
      return Proved;
    if (depth_ > 0 && !store_.isWithinDepth(depth_))
      return GaveUp;
    ++depth_;
    frontier_ = substitute(system_, reached_->disjunction(layerStart_), toNext_);
    layerStart_ = reached_->disjuncts().size();
    missesInit_ = false;
    return Going;
  }

  Value invariant() override {
    return ir::translate(system_, system_.make(ir::Op::Not, reached_->disjunction()),
                         store_.system(), toWhole_);
  }

private:
  EvidenceStore& store_;
  Allowance allowance_;
  ir::System system_; ///< The target's cone. Each use of an unknown function is an input here.
  ir::ValueMap toWhole_, toNext_;
  std::optional<Exists> reached_;
  Value init_;
  Value frontier_; ///< Over state and inputs: the step is bad, or leads into the last layer.
  size_t layerStart_ = 0;
  uint32_t depth_ = 0;
  bool missesInit_ = false;
};

} // namespace

std::unique_ptr<Engine> makeBackward(EvidenceStore& store, Bmc& bmc) {
  return perTarget(store, bmc, "backward", makeSearch<Backward>);
}

} // namespace lusv::backend
