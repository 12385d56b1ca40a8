#include "backend/engines/sim/shorten.h"

#include "ir/cone.h"
#include "ir/replay.h"
#include "ir/tuning.h"

namespace lusv::backend {
namespace {

/// Joins neighbouring rows that are equal, but for the last.
void join(ir::Trace& trace) {
  size_t kept = 0;
  for (size_t row = 1; row < trace.inputs.size(); ++row) {
    if (trace.inputs[row] == trace.inputs[kept] && row + 1 < trace.inputs.size()) {
      trace.repeats[kept] += trace.repeats[row];
    } else {
      trace.inputs[++kept] = trace.inputs[row];
      trace.repeats[kept] = trace.repeats[row];
    }
  }
  trace.inputs.resize(kept + 1);
  trace.repeats.resize(kept + 1);
}

/// Gives a row to each step or, in a long trace, to the steps at both ends of each stretch.
ir::Trace spread(ir::Trace trace) {
  const bool isLong = trace.length() > tuning::longestTraceInFull;
  const std::vector<uint64_t> repeats = std::exchange(trace.repeats, {});
  for (const auto [inputs, count] : llvm::zip(std::exchange(trace.inputs, {}), repeats)) {
    for (uint64_t step = 0; step < count; step += trace.repeats.back()) {
      trace.inputs.push_back(inputs);
      trace.repeats.push_back(isLong && step == tuning::rowsAtEachEnd &&
                                      count > 3 * tuning::rowsAtEachEnd
                                  ? count - 2 * tuning::rowsAtEachEnd
                                  : 1);
    }
  }
  if (trace.repeats.size() == trace.length())
    trace.repeats.clear();
  return trace;
}

} // namespace

ir::Trace shorten(const ir::System& system, const ir::Target& target, ir::Trace trace) {
  const std::vector<ir::Value> roots = ir::verdictRoots(system);
  uint64_t work = 0;
  // Takes the candidate, up to the first step at which it reaches the target.
  const auto take = [&](ir::Trace candidate) {
    std::optional<std::pair<size_t, uint64_t>> end;
    bool isRun = true;
    work += tuning::shortenOperationsPerValue *
            (system.size() + candidate.inputs.size() * system.inputs().size());
    std::vector<ir::FunctionTable> tables = candidate.functions;
    std::vector<ir::Leap> leaps;
    ir::replay(
        system, roots, candidate, tables,
        [&](size_t row, uint64_t step, const ir::Evaluator& evaluator) {
          const auto holds = [&](ir::Value each) { return evaluator.holds(each); };
          work += evaluator.costPerStep();
          isRun = isRun &&
                  llvm::all_of(llvm::ArrayRef(roots).take_front(system.assumptions.size()), holds);
          if (isRun && !end && llvm::any_of(target.cases, holds))
            end = {row, step};
        },
        &leaps);
    work += tuning::shortenOperationsPerLeap * leaps.size() * system.latches().size();
    if (!end)
      return false;
    trace = std::move(candidate);
    trace.inputs.resize(end->first + 1);
    trace.repeats.resize(end->first + 1);
    if (end->second > 0) {
      trace.inputs.push_back(trace.inputs.back());
      trace.repeats.back() = end->second;
      trace.repeats.push_back(1);
    }
    trace.repeats.back() = 1;
    return true;
  };
  take(trace);
  for (const bool drops : {true, false}) {
    for (size_t size = trace.inputs.size() / 2; size > 0 && work < tuning::shortenMostOperations;
         size /= 2) {
      for (size_t begin = drops ? 0 : 1;
           begin + size < trace.inputs.size() && work < tuning::shortenMostOperations;) {
        ir::Trace candidate = trace;
        if (!drops)
          candidate.repeats[begin - 1] +=
              llvm::sum_of(llvm::ArrayRef(trace.repeats).slice(begin, size));
        candidate.inputs.erase(candidate.inputs.begin() + begin,
                               candidate.inputs.begin() + begin + size);
        candidate.repeats.erase(candidate.repeats.begin() + begin,
                                candidate.repeats.begin() + begin + size);
        if (!take(std::move(candidate)))
          begin += size;
      }
    }
  }
  join(trace);
  return spread(std::move(trace));
}

} // namespace lusv::backend
