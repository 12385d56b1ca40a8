// IC3 (Bradley, 2011) over implicit predicates (Cimatti, Griggio, Mover and Tonetta, 2014). The
// cubes are abstract and the steps exact. A path of cubes that no run follows gives new predicates,
// from its preimages.
#include "backend/engines/ic3/frames.h"
#include "backend/engines/per_target.h"
#include "backend/smt/path.h"
#include "ir/tuning.h"
#include "passes/folder.h"

#include <llvm/ADT/SmallVectorExtras.h>

#include <map>

namespace lusv::backend {
namespace ic3 {
namespace {

using ir::Op;
using ir::Value;

/// A cube that seems to lead to the target.
struct Obligation {
  Cube cube;
  std::shared_ptr<const Obligation> successor;
};

class Ic3 : public InvariantSearch {
public:
  Ic3(EvidenceStore& store, uint32_t target, Attempt)
      : store_(store), target_(target), abstraction_(store, target),
        frames_(store.smt, abstraction_) {}

  bool followsLemmas() const override { return true; }
  Value invariant() override { return invariant_; }

  SearchStatus advance() override try {
    if (abstraction_.theories.floats)
      return GaveUp;
    frames_.refresh();
    if (!queue_.empty())
      return block();
    if (pushing_ != 0)
      return push();
    if (frames_.admits(frames_.last(), {abstraction_.bad}))
      return addObligation({abstraction_.cube(frames_.solver(), abstraction_.bad)}, frames_.last());
    if (frames_.last() > 0 && !store_.isWithinDepth(frames_.last() - 1))
      return GaveUp;
    frames_.open();
    pushing_ = frames_.last() > 1 ? 1 : 0;
    return Going;
  } catch (const NoAnswer&) {
    return store_.smt.isLate() ? Going : GaveUp;
  }

private:
  SearchStatus addObligation(Obligation obligation, unsigned frame) {
    if (frame == 0 || frames_.meetsInit(obligation.cube))
      return refine(obligation);
    queue_.emplace(std::pair(frame, --order_), std::make_shared<Obligation>(std::move(obligation)));
    return Going;
  }

  SearchStatus block() {
    unsigned frame = queue_.begin()->first.first;
    const std::shared_ptr<const Obligation> obligation = queue_.begin()->second;
    Cube cube = obligation->cube;
    if (!frames_.excludes(cube, frame)) {
      if (!frames_.isBlocked(cube, frame)) {
        const auto goals = llvm::map_to_vector(
            cube, [&](CubeLiteral literal) { return abstraction_.next(literal); });
        return addObligation({abstraction_.cube(frames_.solver(), goals), obligation}, frame - 1);
      }
      generalise(cube, frame);
      while (frame < frames_.last() && frames_.isBlocked(cube, frame + 1))
        ++frame;
      frames_.exclude(cube, frame);
    }
    queue_.erase(queue_.begin());
    if (frame < frames_.last())
      queue_.emplace(std::pair(frame + 1, --order_), obligation);
    return Going;
  }

  /// Drops literals, first those that have stayed least often.
  void generalise(Cube& cube, unsigned frame) {
    stays_.resize(abstraction_.literals());
    Cube order = cube;
    std::ranges::stable_sort(order, {}, [&](CubeLiteral literal) { return stays_[literal]; });
    for (const CubeLiteral literal : order) {
      Cube smaller = cube;
      if (std::erase(smaller, literal) != 0 && !frames_.meetsInit(smaller) &&
          frames_.isBlocked(smaller, frame))
        cube = std::move(smaller);
    }
    for (const CubeLiteral literal : cube)
      ++stays_[literal];
  }

  /// Moves one frame's cubes on. If none stays, the frames after it are an invariant.
  SearchStatus push() {
    const unsigned frame = pushing_;
    for (Cube cube : std::vector(frames_.cubes(frame)))
      if (!frames_.excludes(cube, frame + 1) && frames_.isBlocked(cube, frame + 1))
        frames_.exclude(cube, frame + 1);
    pushing_ = frame + 1 < frames_.last() ? frame + 1 : 0;
    if (!frames_.cubes(frame).empty()) {
      if (pushing_ == 0 && store_.smt.work() > 2 * workAtLastShare_)
        shareLemmas();
      return Going;
    }
    std::vector<Cube> cubes;
    for (unsigned later = frame + 1; later <= frames_.last(); ++later)
      llvm::append_range(cubes, frames_.cubes(later));
    invariant_ = outsideAll(cubes);
    return Proved;
  }

  Value outsideAll(llvm::ArrayRef<Cube> cubes) {
    return store_.system().all(llvm::map_to_vector(
        cubes, [&](const Cube& cube) { return abstraction_.inWhole(abstraction_.clause(cube)); }));
  }

  /// Shares those of the last frame's clauses that are inductive together.
  void shareLemmas() {
    workAtLastShare_ = store_.smt.work();
    ir::System& system = abstraction_.system;
    const auto clause = [&](const Cube& cube) { return abstraction_.clause(cube); };
    std::vector<Cube> cubes = frames_.cubes(frames_.last());
    llvm::erase_if(cubes, [&](const Cube& cube) { return shared_.contains(clause(cube)); });
    while (!cubes.empty()) {
      const Value all = system.all(llvm::map_to_vector(cubes, clause));
      if (!frames_.admits(std::nullopt, {all, system.make(Op::Not, abstraction_.later(all))})) {
        shared_.insert_range(llvm::map_range(cubes, clause));
        return store_.addLemma({outsideAll(cubes)});
      }
      llvm::erase_if(cubes, [&](const Cube& cube) {
        return !frames_.solver().holds(abstraction_.later(clause(cube)));
      });
    }
  }

  /// After Sat: states, the solver's among them, from which some inputs keep the assumptions and
  /// make the goal true. Equations are split, since one half is often the better predicate.
  std::vector<Value> preimage(Value goal) {
    ir::System& system = abstraction_.system;
    std::vector<Value> literals;
    for (const Value literal :
         frames_.solver().project(system.all({abstraction_.assumed, goal}), abstraction_.inputs)) {
      if (system.op(literal) != Op::Eq || !system.type(system.operand(literal, 0)).isExact())
        literals.push_back(literal);
      else
        for (const unsigned side : {0, 1})
          literals.push_back(system.make(
              Op::Le, {system.operand(literal, side), system.operand(literal, 1 - side)}));
    }
    return literals;
  }

  /// Follows a path of cubes back from the target with exact preimages, until one is empty.
  SearchStatus refine(const Obligation& first) {
    queue_.clear();
    std::vector<std::vector<Value>> path;
    for (const Obligation* each = &first; each; each = each->successor.get()) {
      path.emplace_back();
      for (const CubeLiteral literal : each->cube)
        path.back().push_back(abstraction_.now(literal));
    }
    if (abstraction_.theories.isCircuit())
      return follow(path);
    std::vector<Value> goals{abstraction_.bad};
    for (size_t step = path.size(); step-- > 0;) {
      std::vector<Value> assuming = path[step];
      llvm::append_range(assuming, goals);
      if (!frames_.admits(step == 0 ? std::optional(0U) : std::nullopt, assuming)) {
        if (step > 0 || !frames_.admits(std::nullopt, assuming))
          return learn(step + 1 < path.size() ? path[step + 1] : std::vector<Value>(), goals);
        goals = preimage(abstraction_.system.all(goals));
        return frames_.admits(0, goals) ? Reachable : learn(goals, goals);
      }
      path[step] = preimage(abstraction_.system.all(goals));
      goals.clear();
      for (const Value literal : path[step])
        goals.push_back(abstraction_.later(literal));
    }
    return follow(path);
  }

  /// After Unsat under `assumed`, which stand for these literals: makes predicates of those used.
  SearchStatus learn(const std::vector<Value>& literals, const std::vector<Value>& assumed) {
    bool isNew = false;
    for (const auto [literal, assumption] : llvm::zip(literals, assumed))
      if (frames_.solver().needed(assumption))
        isNew |= abstraction_.addPredicate(literal);
    if (!isNew)
      for (const Value literal : literals)
        isNew |= abstraction_.addPredicate(literal);
    return isNew || std::exchange(abstraction_.dropsIrrelevant, false) ? Going : GaveUp;
  }

  /// Offers the run that goes through these sets of states. BMC may still find a shorter one.
  SearchStatus follow(const std::vector<std::vector<Value>>& states) {
    Path path(store_.smt, store_.system(), Path::Initial);
    const uint32_t last = states.size() - 1;
    if (!store_.isWithinDepth(last) || store_.settings.objective.kind)
      return Reachable;
    path.extendTo(last, {});
    for (const auto [step, literals] : llvm::enumerate(states))
      path.solver.add(path.at(abstraction_.inWhole(abstraction_.system.all(literals)), step));
    const Value reached = path.anyAt(store_.system().targets[target_].cases, last);
    SatResult answer = SatResult::Paused;
    while (answer == SatResult::Paused && !store_.smt.isLate())
      answer = path.check(reached);
    if (answer == SatResult::Sat)
      store_.offerLongTrace(target_, path.trace(last + 1), "ic3");
    return Reachable;
  }

  EvidenceStore& store_;
  uint32_t target_;
  Abstraction abstraction_;
  Frames frames_;
  /// By frame, and then the newest first.
  std::map<std::pair<unsigned, int64_t>, std::shared_ptr<const Obligation>> queue_;
  int64_t order_ = 0;
  unsigned pushing_ = 0; ///< The frame whose cubes move on next, or 0.
  std::vector<uint32_t> stays_;
  llvm::DenseSet<Value> shared_;
  uint64_t workAtLastShare_ = tuning::ic3WorkBeforeSharing;
  Value invariant_;
};

} // namespace
} // namespace ic3

std::unique_ptr<Engine> makeIc3(EvidenceStore& store, Bmc& bmc) {
  return perTarget(store, bmc, "ic3", makeSearch<ic3::Ic3>);
}

} // namespace lusv::backend
