#include "backend/engines/bmc.h"

#include "backend/engines/engine.h"

namespace lusv::backend {

bool Bmc::advance(llvm::StringRef engine) {
  std::vector<uint32_t> targets = store_.openTargets();
  llvm::erase_if(targets, [&](uint32_t target) { return isStuck(target); });
  uint32_t depth = UINT32_MAX;
  for (const uint32_t target : targets)
    depth = std::min(depth, store_.outcome(target).safeSteps);
  if (targets.empty() || !store_.isWithinDepth(depth))
    return false;
  llvm::erase_if(targets,
                 [&](uint32_t target) { return store_.outcome(target).safeSteps > depth; });
  if (oneAtATime_)
    targets.resize(1);

  const ir::System& system = store_.system();
  if (!path_)
    path_.emplace(store_.smt, system, Path::Initial, /*mayUseIntegers=*/false);
  path_->extendTo(depth, {});
  std::vector<ir::Value> reached;
  for (const uint32_t target : targets) {
    llvm::SmallVector<ir::Value, 1> cases = system.targets[target].cases;
    llvm::erase_if(cases, [&](ir::Value each) { return store_.isExcluded(each); });
    reached.push_back(path_->anyAt(cases, depth));
  }
  const ir::Value any = path_->fold.any(reached);
  const SatResult answer = any == path_->flat.boolean(false) ? SatResult::Unsat : path_->check(any);
  if (answer == SatResult::Unsat) {
    path_->solver.add(path_->fold.negate(any));
    for (const uint32_t target : targets)
      store_.markSafe(target, depth + 1);
  }
  if (answer == SatResult::Unsat || answer == SatResult::Paused)
    return true;

  bool gotFurther = false;
  try {
    if (answer == SatResult::Sat) {
      const ir::Trace trace = path_->trace(depth + 1);
      for (const auto [target, formula] : llvm::zip(targets, reached)) {
        if (!path_->solver.holds(formula))
          continue;
        gotFurther = true;
        if (!store_.refute(target, trace, standsAlone ? "bmc" : engine, true))
          stuck_.insert(target);
      }
    }
  } catch (const Inexpressible&) {
    if (targets.size() == 1)
      store_.warn("the solver's counterexample to '" + system.targets[targets[0]].name +
                  "' has irrational values, so it cannot be replayed");
  }
  if (!gotFurther && targets.size() == 1)
    stuck_.insert(targets[0]);
  oneAtATime_ |= !gotFurther;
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
