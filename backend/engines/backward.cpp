// Backward reachability: R(0) = exists i. Bad, and R(n+1) = R(n) or exists i. R(n)(next). Each
// quantifier goes cube by cube, by model-based projection (Komuravelli, Gurfinkel and Chaki, 2014).
// If R stops growing and misses Init, its complement is an inductive invariant.
#include "backend/engines/per_target.h"
#include "backend/engines/slice.h"
#include "backend/smt/projection.h"
#include "backend/smt/query.h"

namespace lusv::backend {
namespace {

class Backward : public InvariantSearch {
public:
  Backward(EvidenceStore& store, uint32_t target, Allowance allowance)
      : store_(store), slice_(store, target), solver_(makeSolver(store.smt.z3(), slice_.theories)),
        allowance_(allowance), frontier_(slice_.bad), layer_(store.smt.z3()),
        reached_(store.smt.z3()) {
    solver_.add(slice_.allowed);
  }

  SearchStatus advance() override {
    // Initial states come first, so that one is found as soon as a layer holds it.
    z3::expr_vector assuming(solver_.ctx());
    assuming.push_back(frontier_);
    if (!missesInit_)
      assuming.push_back(slice_.init);
    const SatResult answer = query(store_.smt, allowance_, [&] { return solver_.check(assuming); });
    if (answer == SatResult::Paused || answer == SatResult::Unknown)
      return answer == SatResult::Paused ? Going : GaveUp;
    if (!missesInit_) {
      missesInit_ = answer == SatResult::Unsat;
      return missesInit_ ? Going : Reachable;
    }
    if (answer == SatResult::Sat) {
      const z3::expr cube = project(solver_.get_model());
      layer_.push_back(cube);
      reached_.push_back(cube);
      solver_.add(!cube);
      return Going;
    }
    if (layer_.empty())
      return Proved;
    if (depth_ > 0 && !store_.isWithinDepth(depth_))
      return GaveUp;
    ++depth_;
    frontier_ = z3::mk_or(layer_).substitute(slice_.state, slice_.next);
    layer_.resize(0);
    missesInit_ = false;
    return Going;
  }

  ir::Value invariant() override { return slice_.decode(!z3::mk_or(reached_), store_.system()); }

private:
  /// States, the model's among them, from which some input leads into the frontier.
  z3::expr project(const z3::model& model) {
    for (const z3::expr& latch : slice_.state)
      model.eval(latch, true);
    return projectAway(model, frontier_ && slice_.allowed, slice_.inputs, slice_.theories);
  }

  EvidenceStore& store_;
  Slice slice_;
  z3::solver solver_;
  Allowance allowance_;
  z3::expr frontier_; ///< Over state and inputs: the step is bad, or leads into the last layer.
  z3::expr_vector layer_, reached_;
  uint32_t depth_ = 0;
  bool missesInit_ = false;
};

} // namespace

std::unique_ptr<Engine> makeBackward(EvidenceStore& store, Bmc& bmc) {
  return perTarget(store, bmc, "backward", makeSearch<Backward>);
}

} // namespace lusv::backend
