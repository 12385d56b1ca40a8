#include "backend/engines/exact_depth.h"

namespace lusv::backend {

void ExactDepth::ask(uint32_t depth) {
  const std::vector<ir::Target>& targets = store_.system().targets;
  for (uint32_t target = 0; target < targets.size(); ++target)
    store_.reopen(target);
  while (reaches_.size() <= depth) {
    if (store_.smt.isLate())
      return;
    std::vector<ir::Value> needs{path_.assumptionsAt(reaches_.size())};
    if (!reaches_.empty())
      needs.push_back(reaches_.back());
    reaches_.push_back(path_.flag());
    path_.solver.add(path_.fold.make(ir::Op::Implies, {reaches_.back(), path_.fold.all(needs)}));
  }
  for (uint32_t target = 0; target < targets.size(); ++target) {
    SatResult answer = SatResult::Paused;
    while (answer == SatResult::Paused && !store_.smt.isLate())
      answer = path_.check({reaches_[depth], path_.anyAt(targets[target].cases, depth)});
    try {
      if (answer == SatResult::Sat)
        store_.refute(target, path_.trace(depth + 1), "bmc", false);
    } catch (const Inexpressible& error) {
      store_.warn(error.what());
    }
  }
}

} // namespace lusv::backend
