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

/// A change to a number at every step.
struct Knob {
  ir::Value variable;
  mpq_class factor;
};

std::vector<Knob> knobsOf(const ir::System& system) {
  std::vector<Knob> knobs;
  for (const ir::Value variable : llvm::concat<const ir::Value>(system.inputs(), system.latches()))
    if (system.type(variable).isRing() &&
        (system.op(variable) == ir::Op::Input || !system.init(variable)))
      for (const mpq_class& factor : {mpq_class(1, 2), mpq_class(2), mpq_class(7, 8)})
        knobs.push_back({variable, factor});
  return knobs;
}

ir::Trace turned(const ir::System& system, ir::Trace trace, const Knob& knob) {
  const auto scale = [&](ir::Scalar& value) {
    const mpq_class scaled = ir::numberOf(value) * knob.factor;
    value =
        ir::scalarOf(value.type(), value.type().isReal() ? scaled : mpq_class(mpz_class(scaled)));
  };
  if (system.op(knob.variable) == ir::Op::Latch)
    scale(trace.initial[system.index(knob.variable)]);
  else
    for (std::vector<ir::Scalar>& row : trace.inputs)
      scale(row[system.index(knob.variable)]);
  return trace;
}

} // namespace

ir::Trace shorten(const ir::System& system, const ir::Target& target, ir::Trace trace) {
  const std::vector<ir::Value> roots = ir::verdictRoots(system);
  uint64_t work = 0;
  // Takes the candidate, up to the first step at which it reaches the target.
  const auto take = [&](ir::Trace candidate, bool mustBeShorter = false) {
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
    candidate.cut(end->first, end->second);
    if (mustBeShorter && candidate.length() >= trace.length())
      return false;
    trace = std::move(candidate);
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
  for (size_t row = 0; row < trace.inputs.size(); ++row) {
    for (uint64_t less = trace.repeats[row] - 1;
         less > 0 && row < trace.inputs.size() && work < tuning::shortenMostOperations; less /= 2) {
      ir::Trace candidate = trace;
      candidate.repeats[row] -= std::min(less, trace.repeats[row] - 1);
      take(std::move(candidate), true);
    }
  }
  // How long a timer runs depends on the numbers that it is given, so those are scaled.
  const std::vector<Knob> knobs = knobsOf(system);
  unsigned scalings = 0;
  for (bool gains = true; gains && trace.length() > tuning::longestTraceWithinReach;) {
    gains = false;
    work = 0;
    for (const bool inPairs : {false, true})
      for (const Knob& one : knobs)
        for (const Knob& other : inPairs ? llvm::ArrayRef(knobs) : llvm::ArrayRef(one))
          while ((!inPairs || one.variable < other.variable) &&
                 work < tuning::shortenMostOperations && ++scalings < tuning::shortenMostScalings &&
                 take(turned(system, inPairs ? turned(system, trace, other) : trace, one), true))
            gains = true;
  }
  join(trace);
  return spread(std::move(trace));
}

} // namespace lusv::backend
