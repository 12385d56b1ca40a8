#include "tools/liblusv/explain/derivation.h"

#include "ir/replay.h"
#include "tools/liblusv/circuit.h"
#include "tools/liblusv/explain/causes.h"

#include <set>

namespace lusv::detail {
namespace {

using ir::Op;
using ir::Value;

struct Visit {
  Value value;
  size_t row;
  unsigned depth;
};

/// A stream of the user's, or a choice that the run makes.
bool isShown(const ir::System& system, const Visit& visit) {
  const Op op = system.op(visit.value);
  if (op == Op::Latch)
    return visit.row == 0 && !system.init(visit.value);
  return op == Op::Input || (op == Op::Wire && system.stream(visit.value).role != ir::Role::Hidden);
}

} // namespace

std::string sourceLine(const ir::Location& at) {
  constexpr size_t longest = 200;
  const llvm::StringRef line = at ? at.file->line(at.line).trim() : "";
  return line.take_front(longest).str() + (line.size() > longest ? " ..." : "");
}

std::vector<Reason> derive(const ir::System& system, llvm::ArrayRef<Value> goals, ir::Trace trace) {
  constexpr size_t mostReasons = 10'000;
  const Causes causes(system, goals, trace);
  std::vector<Visit> open, shown;
  for (const Value goal : llvm::reverse(goals))
    open.push_back({goal, trace.inputs.size() - 1, 0});
  std::vector<bool> isRepeat;
  // An operation is followed once for each stream that reads it, and a stream once in all.
  std::set<std::pair<Value, size_t>> explained;
  std::vector<std::set<std::pair<Value, size_t>>> followed(1);
  while (!open.empty() && shown.size() < mostReasons) {
    Visit visit = open.back();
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

  std::vector<Value> streams;
  streams.reserve(shown.size());
  for (const Visit& visit : shown)
    streams.push_back(visit.value);
  llvm::sort(streams);
  streams.erase(llvm::unique(streams), streams.end());
  const std::vector<std::vector<ir::Scalar>> values = ir::record(system, streams, trace);
  std::vector<uint64_t> steps{0};
  for (size_t row = 0; row < trace.inputs.size(); ++row)
    steps.push_back(steps.back() + trace.steps(row));

  std::vector<Reason> reasons;
  for (const auto [i, visit] : llvm::enumerate(shown)) {
    const ir::Stream& stream = system.stream(visit.value);
    const std::vector<ir::Scalar>& own =
        values[llvm::lower_bound(streams, visit.value) - streams.begin()];
    const bool isInput = system.op(visit.value) != Op::Wire;
    const ir::Location& at = stream.definition ? stream.definition : stream.location;
    reasons.push_back(
        {visit.depth, stream.name,
         visit.row < own.size() ? ir::display(own[visit.row], stream.type.get()) : "?",
         steps[visit.row], publish(at), isInput || isRepeat[i] ? "" : sourceLine(at), isInput});
  }
  return reasons;
}

} // namespace lusv::detail
