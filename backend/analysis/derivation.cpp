#include "backend/analysis/derivation.h"

#include "backend/analysis/causes.h"
#include "ir/replay.h"
#include "ir/tuning.h"

#include <set>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

struct ValueAtRow {
  Value value;
  size_t row;
  unsigned depth;
};

/// A stream of the user's, or a choice that the run makes.
bool isShown(const ir::System& system, const ValueAtRow& visit) {
  const Op op = system.op(visit.value);
  if (op == Op::Latch)
    return visit.row == 0 && !system.init(visit.value);
  return op == Op::Input || (op == Op::Wire && system.stream(visit.value).role != ir::Role::Hidden);
}

} // namespace

std::vector<DerivationEntry> derive(const ir::System& system, llvm::ArrayRef<Value> goals,
                                    ir::Trace trace, const ir::Cancellation& cancellation) {
  const Causes causes(system, goals, trace, cancellation);
  std::vector<ValueAtRow> open, shown;
  for (const Value goal : llvm::reverse(goals))
    open.push_back({goal, trace.inputs.size() - 1, 0});
  std::vector<bool> isRepeat;
  // An operation is followed once for each stream that reads it, and a stream once in all.
  std::set<std::pair<Value, size_t>> explained;
  std::vector<std::set<std::pair<Value, size_t>>> followed(1);
  while (!open.empty() && shown.size() < tuning::derivationMostEntries) {
    ValueAtRow visit = open.back();
    open.pop_back();
    followed.resize(visit.depth + 1);
    if (!followed[visit.depth].emplace(visit.value, visit.row).second)
      continue;
    if (isShown(system, visit)) {
      shown.push_back(visit);
      isRepeat.push_back(!explained.emplace(visit.value, visit.row).second);
      if (isRepeat.back())
        continue;
      ++visit.depth;
    }
    if (system.op(visit.value) == Op::Latch && visit.row > 0)
      open.push_back({system.next(visit.value), visit.row - 1, visit.depth});
    const llvm::SmallVector<Value, 3> operands = causes.reasons(visit.value, visit.row);
    for (const Value operand : llvm::reverse(operands))
      open.push_back({operand, visit.row, visit.depth});
  }

  std::vector<uint64_t> steps{0};
  for (size_t row = 0; row < trace.inputs.size(); ++row)
    steps.push_back(steps.back() + trace.steps(row));
  std::vector<DerivationEntry> entries;
  std::vector<Value> streams;
  std::vector<std::vector<size_t>> byRow(trace.inputs.size());
  for (const auto [i, visit] : llvm::enumerate(shown)) {
    entries.push_back({visit.depth, visit.value, steps[visit.row], std::nullopt, isRepeat[i]});
    streams.push_back(visit.value);
    byRow[visit.row].push_back(i);
  }
  ir::replay(system, streams, trace, trace.functions,
             [&](size_t row, uint64_t step, const ir::Evaluator& evaluator) {
               if (step != 0)
                 return;
               cancellation.pollNow();
               for (const size_t i : byRow[row])
                 entries[i].value = evaluator.get(entries[i].stream);
             });
  return entries;
}

} // namespace lusv::backend
