#include "backend/engines/exact_depth.h"

namespace lusv::backend {

void ExactDepth::ask(uint32_t depth) {
  const std::vector<ir::Target>& targets = board_.system().targets;
  for (uint32_t target = 0; target < targets.size(); ++target)
    board_.reopen(target);
  while (reaches_.size() <= depth) {
    if (board_.smt.isLate())
      return;
    std::vector<ir::Value> needs{path_.assumptionsAt(reaches_.size())};
    if (!reaches_.empty())
      needs.push_back(reaches_.back());
    reaches_.push_back(path_.flag());
    path_.solver.add(path_.fold.make(ir::Op::Implies, {reaches_.back(), path_.fold.all(needs)}));
  }
  for (uint32_t target = 0; target < targets.size(); ++target) {
    Answer answer = Answer::Paused;
    while (answer == Answer::Paused && !board_.smt.isLate())
      answer = path_.check({reaches_[depth], path_.anyAt(targets[target].cases, depth)});
    try {
      if (answer == Answer::Sat)
        board_.refute(target, path_.trace(depth + 1), "bmc", false);
    } catch (const Inexpressible& error) {
      board_.warn(error.what());
    }
  }
}

} // namespace lusv::backend
