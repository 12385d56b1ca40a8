#include "backend/analysis/next_steps.h"

#include "ir/cone.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::backend {

std::vector<ir::Value> propositions(const ir::System& system, const ir::Target& target) {
  llvm::SetVector<ir::Value> parts(llvm::from_range, target.cases);
  std::vector<ir::Value> streams;
  for (size_t done = 0; done < parts.size();) {
    const ir::Value part = parts[done++];
    if (system.op(part) != ir::Op::Wire && !isVariable(system.op(part)))
      parts.insert_range(system.operands(part));
    else if (system.stream(part).role != ir::Role::Hidden)
      streams.push_back(part);
    else if (system.stream(part).isAtom)
      parts.insert(system.operand(streams.emplace_back(part), 0));
    else if (system.op(part) == ir::Op::Latch) // It remembers a part of the formula.
      parts.insert(system.next(part));
  }
  return streams;
}

std::vector<ir::Value> modalGoals(const ir::System& system, const ir::Target& target) {
  std::vector<ir::Value> goals = propositions(system, target);
  std::vector<ir::Value> roots = ir::assumptionConditions(system);
  llvm::append_range(roots, target.cases);
  for (const ir::Value value : ir::fullCone(system, roots))
    if (system.op(value) == ir::Op::Latch)
      goals.push_back(system.next(value));
  return goals;
}

ir::Trace runToLine(const Outcome& outcome, size_t line) {
  std::vector<const TreeLine*> path;
  for (const TreeLine& each : llvm::ArrayRef(outcome.tree).take_front(line + 1)) {
    path.resize(each.depth);
    path.push_back(&each);
  }
  ir::Trace run = outcome.trace;
  for (const TreeLine* each : path)
    llvm::append_range(run.inputs, each->inputs);
  run.repeats.resize(run.repeats.empty() ? 0 : run.inputs.size(), 1);
  return run;
}

} // namespace lusv::backend
