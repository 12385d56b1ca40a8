#include "backend/analysis/core_search.h"

#include "backend/analysis/needed_lemmas.h"
#include "backend/portfolio/engine_table.h"
#include "backend/portfolio/interleaver.h"
#include "ir/tuning.h"
#include "passes/rebuild.h"

#include <numeric>
#include <set>

namespace lusv::backend {
namespace {

using ir::Value;
using Parts = std::vector<uint32_t>;

class CoreFinder {
public:
  CoreFinder(Smt& smt, ir::System& system, uint32_t switches)
      : smt_(smt), system_(system), switches_(system.latches().take_back(switches)) {}

  /// The switches that the solver uses in the proof's own conditions. With `thins`, less those that
  /// the same proof can do without, so far as a small budget shows.
  Parts used(const ir::Proof& proof, bool thins) {
    Parts all(switches_.size());
    std::iota(all.begin(), all.end(), 0);
    system_.assumptions.push_back({allOn(all)});
    const InductiveInvariant invariant = neededLemmas(smt_, system_, proof);
    system_.assumptions.pop_back();

    const Value claim = invariant.claim(system_).formula;
    std::set<uint32_t> needed;
    const auto refute = [&](Path& path, uint32_t step) {
      path.extendTo(step, {});
      std::vector<Value> assuming{path.fold.negate(path.at(claim, step))};
      for (const Value each : switches_)
        assuming.push_back(path.at(each, 0));
      for (const Value equation : path.takeEquations())
        path.solver.add(equation);
      if (path.solver.decide(assuming) != SatResult::Unsat)
        return false;
      llvm::copy_if(all, std::inserter(needed, needed.end()),
                    [&](uint32_t part) { return path.solver.needed(assuming[part + 1]); });
      return true;
    };
    Path base(smt_, system_, Path::Initial), step(smt_, system_, Path::Anywhere);
    for (uint32_t i = 0; i < invariant.k; ++i) {
      if (!refute(base, i))
        return all;
      step.solver.add(step.at(claim, i));
    }
    if (!refute(step, invariant.k))
      return all;

    const auto suffices = [&](const Parts& parts) {
      system_.assumptions.push_back({allOn(parts)});
      const bool isChecked = invariant.proves(smt_, system_);
      system_.assumptions.pop_back();
      return isChecked;
    };
    Parts core(needed.begin(), needed.end());
    if (!suffices(core))
      return all;
    const uint64_t until = smt_.work() + tuning::coreFirstBudget;
    for (size_t i = thins ? core.size() : 0; i-- > 0 && smt_.work() < until;) {
      Parts fewer = core;
      fewer.erase(std::next(fewer.begin(), static_cast<ptrdiff_t>(i)));
      if (suffices(fewer))
        core = std::move(fewer);
    }
    return core;
  }

  /// Verifies the model with only these parts, within that much work.
  Reachability verify(const Parts& parts, uint64_t budget) {
    passes::Plan plan{.slice = true};
    for (const Value each : switches_)
      plan.replace[each] = system_.boolean(false);
    for (const uint32_t part : parts)
      plan.replace[switches_[part]] = system_.boolean(true);
    EvidenceStore store(
        smt_, passes::simplify(passes::rebuild(system_, plan).system, passes::defaultPipeline()),
        {.wantsShortTraces = false}, {});
    Interleaver interleaver(store, distributeEngines({}, 1)[0].engines);
    for (const uint64_t until = smt_.work() + budget;
         smt_.work() < until && interleaver.advance();) {
    }
    return store.outcome(0).verdict;
  }

private:
  Value allOn(const Parts& parts) {
    std::vector<Value> on;
    for (const uint32_t part : parts)
      on.push_back(switches_[part]);
    return system_.all(on);
  }

  Smt& smt_;
  ir::System& system_;
  std::vector<Value> switches_;
};

} // namespace

CoreReply searchCore(Smt& smt, CoreRequest& request,
                     llvm::function_ref<void(const Parts&)> improve) {
  const ir::Proof proof = attachProof(request.system, request.proof);
  CoreFinder finder(smt, request.system, request.switches);
  Parts core = finder.used(proof, !request.minimises);
  Parts doubtful = core;
  for (const uint64_t budget : {tuning::coreFirstBudget, tuning::coreSecondBudget}) {
    if (!request.minimises)
      break;
    improve(core);
    // While parts can go, ever more are tried at once.
    Parts open = std::exchange(doubtful, {});
    for (size_t count = 1; !open.empty();) {
      const llvm::ArrayRef<uint32_t> tried = llvm::ArrayRef(open).take_back(count);
      Parts fewer = core;
      llvm::erase_if(fewer, [&](uint32_t part) { return llvm::is_contained(tried, part); });
      const Reachability verdict = finder.verify(fewer, budget);
      const bool canGo = verdict == Reachability::Unreachable;
      if (canGo)
        improve(core = std::move(fewer));
      if (verdict == Reachability::Unknown && tried.size() == 1)
        doubtful.push_back(tried[0]);
      if (canGo || tried.size() == 1)
        open.resize(open.size() - tried.size());
      count = canGo ? 2 * count : 1;
    }
  }
  return {core, doubtful.empty()};
}

} // namespace lusv::backend
