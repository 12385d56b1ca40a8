#include "backend/engines/bmc.h"

#include "backend/engines/engine.h"

namespace lusv::backend {

bool Bmc::advance(llvm::StringRef engine) {
  const bool slowFirst = !slow_.empty() && lanes_[1].work < lanes_[0].work;
  return advance(engine, slowFirst) || (!slow_.empty() && advance(engine, !slowFirst));
}

bool Bmc::advance(llvm::StringRef engine, bool isSlowLane) {
  Lane& lane = lanes_[isSlowLane ? 1 : 0];
  std::vector<uint32_t> targets = store_.openTargets();
  llvm::erase_if(targets,
                 [&](uint32_t target) { return isStuck(target) || isSlow(target) != isSlowLane; });
  uint32_t depth = UINT32_MAX;
  for (const uint32_t target : targets)
    depth = std::min(depth, store_.outcome(target).safeSteps);
  if (targets.empty() || !store_.isWithinDepth(depth))
    return false;
  llvm::erase_if(targets,
                 [&](uint32_t target) { return store_.outcome(target).safeSteps > depth; });
  if (lane.oneAtATime || isSlowLane)
    targets = {targets[isSlowLane ? turn_++ % targets.size() : 0]};
  targets.resize(std::min(targets.size(), lane.batch));

  const ir::System& system = store_.system();
  // A longer path has the assumptions of its later steps.
  if (std::exchange(lane.depth, depth) > depth || !lane.path ||
      (lane.models > tuning::bmcModelsPerSolver &&
       lane.asked > tuning::bmcModelsPerSolver * tuning::bmcLeastBatch &&
       depth < tuning::bmcModelsPerSolver)) {
    lane.path.emplace(store_.smt, system, Path::Initial, /*mayUseIntegers=*/false);
    lane.models = lane.asked = 0;
  }
  lane.asked += targets.size();
  store_.smt.charge(tuning::unitsPerUnrolledValue * targets.size());
  Path& path = *lane.path;
  const bool hasLanes = store_.theories().isUndecidable();
  const uint64_t before = hasLanes ? store_.smt.work() : 0;
  path.extendTo(depth, {});
  std::vector<ir::Value> formulas, reached;
  for (const uint32_t target : targets) {
    llvm::SmallVector<ir::Value, 1> cases = system.targets[target].cases;
    llvm::erase_if(cases, [&](ir::Value each) { return store_.isExcluded(each); });
    reached.push_back(path.readable(formulas.emplace_back(path.anyAt(cases, depth))));
  }
  const ir::Value any = path.fold.any(reached);
  const SatResult answer = any == path.flat.boolean(false) ? SatResult::Unsat : path.check(any);
  if (answer == SatResult::Unsat) {
    path.solver.add(path.fold.negate(path.fold.any(formulas)));
    for (const uint32_t target : targets)
      store_.markSafe(target, depth + 1);
    lane.batch = std::max(lane.batch, 2 * targets.size());
  }
  if (hasLanes) {
    lane.work += store_.smt.work() - before;
    if (answer == SatResult::Paused && targets.size() == 1 && store_.openTargets().size() > 1)
      slow_.insert(targets[0]);
    lane.oneAtATime |= answer == SatResult::Paused;
  }
  if (answer == SatResult::Unsat || answer == SatResult::Paused)
    return true;

  ++lane.models;
  bool gotFurther = false;
  try {
    if (answer == SatResult::Sat ||
        (store_.theories().isStructured() && path.solver.guessModel())) {
      const ir::Trace trace = path.trace(depth + 1);
      std::vector<uint32_t> broken;
      for (const auto [target, formula] : llvm::zip(targets, reached))
        if (path.solver.holds(formula))
          broken.push_back(target);
      gotFurther = !broken.empty();
      // Where each model breaks few targets, asking about all of them again takes quadratic time.
      lane.batch = std::max(tuning::bmcLeastBatch, 8 * broken.size());
      const llvm::StringRef credited = standsAlone ? "bmc" : engine;
      if (broken.size() < 2 || !store_.refute(broken, trace, credited, true))
        for (const uint32_t target : broken)
          if (!store_.refute(target, trace, credited, true))
            stuck_.insert(target);
    }
  } catch (const Inexpressible&) {
    if (targets.size() == 1 && !store_.theories().isStructured())
      store_.warn("the solver's counterexample to '" + system.targets[targets[0]].name +
                  "' has irrational values, so it cannot be replayed");
  }
  if (!gotFurther && targets.size() == 1)
    stuck_.insert(targets[0]);
  lane.oneAtATime |= !gotFurther;
  return true;
}

std::unique_ptr<Engine> makeBmc(EvidenceStore&, Bmc& bmc) {
  struct Alone : Engine {
    explicit Alone(Bmc& bmc) : bmc(bmc) { bmc.standsAlone = true; }
    bool advance() override { return bmc.advance("bmc"); }
    Bmc& bmc;
  };
  return std::make_unique<Alone>(bmc);
}

} // namespace lusv::backend
