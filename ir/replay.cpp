#include "ir/replay.h"

#include "ir/cone.h"
#include "ir/evaluator.h"
#include "ir/tuning.h"

#include <llvm/ADT/Twine.h>

namespace lusv::ir {
namespace {

bool fitsSystem(const System& system, const Trace& trace) {
  const auto fit = [&](llvm::ArrayRef<Value> variables, const std::vector<Scalar>& values) {
    return std::ranges::equal(variables, values, [&](Value variable, const Scalar& value) {
      return system.type(variable) == value.type() && value.isKnown();
    });
  };
  const auto tableFits = [](const Function& function, const FunctionTable& table) {
    return llvm::all_of(table,
                        [&](const auto& row) { return row.second.type() == function.result; });
  };
  // A leap may pass over the end of a row, so the last step needs a row of its own.
  const bool countsFit =
      trace.repeats.empty() || (trace.repeats.size() == trace.inputs.size() &&
                                trace.repeats.back() == 1 && !llvm::is_contained(trace.repeats, 0));
  return countsFit && fit(system.latches(), trace.initial) &&
         llvm::all_of(trace.inputs, [&](const auto& step) { return fit(system.inputs(), step); }) &&
         std::ranges::equal(system.functions(), trace.functions, tableFits);
}

} // namespace

Decider underTables(Decider decider, const std::vector<FunctionTable>& tables) {
  if (!decider)
    return {};
  return [decider = std::move(decider), &tables](System question) {
    defineByTables(question, tables);
    return decider(std::move(question));
  };
}

bool replay(const System& system, llvm::ArrayRef<Value> roots, const Trace& trace,
            std::vector<FunctionTable>& tables,
            llvm::function_ref<void(size_t, uint64_t, const Evaluator&)> observe,
            std::vector<Leap>* leaps, const Decider& decider) {
  const auto oracle = [&](uint32_t function, llvm::ArrayRef<Scalar> arguments) {
    return lookUp(tables[function], system.functions()[function], arguments);
  };
  Evaluator evaluator(system, roots, oracle, underTables(decider, tables));
  Hold hold(system, roots, evaluator);
  if (leaps)
    hold.onLeap = [&](const Leap& leap) { leaps->push_back(leap); };
  for (const auto [latch, value] : llvm::zip(system.latches(), trace.initial))
    if (!system.init(latch))
      evaluator.set(latch, value);
  uint64_t spareSteps = tuning::replayMostOperations / evaluator.costPerStep();
  for (size_t row = 0; row < trace.inputs.size(); ++row) {
    for (const auto [input, value] : llvm::zip(system.inputs(), trace.inputs[row]))
      evaluator.set(input, value);
    if (!hold.run(trace.steps(row), [&](uint64_t step) {
          observe(row, step, evaluator);
          return step == 0 || spareSteps-- > 0;
        }))
      return false;
  }
  return true;
}

llvm::Error checkTrace(const System& system, const Target& target, const Trace& trace,
                       std::vector<Leap>* leaps, const Decider& decider) {
  if (trace.inputs.empty() || !fitsSystem(system, trace))
    return llvm::createStringError("the trace does not fit the system");
  std::vector<Value> roots = assumptionConditions(system);
  llvm::append_range(roots, target.cases);
  std::vector<FunctionTable> tables = trace.functions;
  std::optional<size_t> broken;
  bool reached = false;
  const auto observe = [&](size_t row, uint64_t, const Evaluator& evaluator) {
    for (const Assumption& assumption : system.assumptions)
      if (!broken && !evaluator.holds(assumption.condition))
        broken = row;
    reached = llvm::any_of(target.cases, [&](Value value) { return evaluator.holds(value); });
  };
  if (!replay(system, roots, trace, tables, observe, leaps, decider))
    return llvm::createStringError("it is too long to replay");
  if (broken)
    return llvm::createStringError("an assumption fails at step " + llvm::Twine(*broken));
  if (!reached)
    return llvm::createStringError("its last step does not reach the target");
  return llvm::Error::success();
}

std::vector<std::vector<Scalar>> record(const System& system, llvm::ArrayRef<Value> values,
                                        Trace& trace, const Decider& decider) {
  std::vector<std::vector<Scalar>> rows(values.size());
  replay(
      system, values, trace, trace.functions,
      [&](size_t, uint64_t step, const Evaluator& evaluator) {
        for (size_t i = 0; step == 0 && i < values.size(); ++i)
          rows[i].push_back(evaluator.get(values[i]));
      },
      nullptr, decider);
  return rows;
}

} // namespace lusv::ir
