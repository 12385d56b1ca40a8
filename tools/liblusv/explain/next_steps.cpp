#include "tools/liblusv/explain/next_steps.h"

#include "backend/portfolio/message.h"
#include "tools/liblusv/explain/speller.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::detail {

std::vector<ir::Value> propositions(const ir::System& system, const ir::Target& target) {
  llvm::SetVector<ir::Value> parts(llvm::from_range, target.cases);
  std::vector<ir::Value> streams;
  for (size_t done = 0; done < parts.size();) {
    const ir::Value part = parts[done++];
    if (system.op(part) != ir::Op::Wire && !isVariable(system.op(part)))
      parts.insert_range(system.operands(part));
    else if (system.stream(part).role != ir::Role::Hidden)
      streams.push_back(part);
  }
  return streams;
}

std::vector<NextStep> nextSteps(const ir::System& system, llvm::ArrayRef<ir::Value> propositions,
                                const std::vector<Shown>& more, const backend::Outcome& outcome) {
  const auto own = std::make_shared<ir::System>(system);
  Speller speller(*own);
  std::vector<NextStep> tree;
  std::vector<const backend::TreeLine*> path;
  for (const backend::TreeLine& branch : outcome.tree) {
    NextStep& line = tree.emplace_back(
        branch.depth, branch.isStep,
        speller.modalFormula(backend::Message(branch.formula).takeLemma(*own).formula,
                             propositions),
        branch.truth);
    path.resize(branch.depth);
    path.push_back(&branch);
    if (!branch.isStep)
      continue;
    ir::Trace run = outcome.trace;
    for (const backend::TreeLine* each : path)
      if (each->isStep)
        run.inputs.push_back(each->inputs);
    run.repeats.resize(run.repeats.empty() ? 0 : run.inputs.size(), 1);
    const Trace trace = Access::trace({own, nullptr, std::move(run)}, more);
    for (const Trace::Row& row : trace.rows())
      line.values.emplace_back(row.name, row.values.back());
  }
  return tree;
}

} // namespace lusv::detail
