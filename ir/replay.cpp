#include "ir/replay.h"

#include "ir/cone.h"
#include "ir/evaluator.h"

#include <llvm/ADT/Twine.h>

namespace lusv::ir {
namespace {

void run(const System& system, llvm::ArrayRef<Value> roots, const Trace& trace,
         std::vector<FunctionTable>& tables,
         llvm::function_ref<void(size_t, const Evaluator&)> observe) {
  Evaluator evaluator(system, roots, [&](uint32_t function, llvm::ArrayRef<Scalar> arguments) {
    const Scalar zero = Scalar::zero(system.functions()[function].result);
    return tables[function].try_emplace(arguments.vec(), zero).first->second;
  });
  for (const auto [latch, value] : llvm::zip(system.latches(), trace.initial))
    if (!system.init(latch))
      evaluator.set(latch, value);
  for (size_t step = 0; step < trace.length(); ++step) {
    for (const auto [input, value] : llvm::zip(system.inputs(), trace.inputs[step]))
      evaluator.set(input, value);
    evaluator.evaluate();
    observe(step, evaluator);
    evaluator.advance();
  }
}

bool fitsSystem(const System& system, const Trace& trace) {
  const auto fit = [&](llvm::ArrayRef<Value> variables, const std::vector<Scalar>& values) {
    return std::ranges::equal(variables, values, [&](Value variable, const Scalar& value) {
      return system.type(variable) == value.type();
    });
  };
  const auto tableFits = [](const Function& function, const FunctionTable& table) {
    return llvm::all_of(table,
                        [&](const auto& row) { return row.second.type() == function.result; });
  };
  return fit(system.latches(), trace.initial) &&
         llvm::all_of(trace.inputs, [&](const auto& step) { return fit(system.inputs(), step); }) &&
         std::ranges::equal(system.functions(), trace.functions, tableFits);
}

} // namespace

llvm::Error checkTrace(const System& system, const Target& target, const Trace& trace) {
  if (trace.length() == 0 || !fitsSystem(system, trace))
    return llvm::createStringError("the trace does not fit the system");
  std::vector<Value> roots = assumptionConditions(system);
  llvm::append_range(roots, target.cases);
  std::vector<FunctionTable> tables = trace.functions;
  std::optional<size_t> broken;
  bool reached = false;
  run(system, roots, trace, tables, [&](size_t step, const Evaluator& evaluator) {
    for (const Assumption& assumption : system.assumptions)
      if (!broken && !evaluator.holds(assumption.condition))
        broken = step;
    reached = llvm::any_of(target.cases, [&](Value value) { return evaluator.holds(value); });
  });
  if (broken)
    return llvm::createStringError("an assumption fails at step " + llvm::Twine(*broken));
  if (!reached)
    return llvm::createStringError("its last step does not reach the target");
  return llvm::Error::success();
}

std::vector<std::vector<Scalar>> record(const System& system, llvm::ArrayRef<Value> values,
                                        Trace& trace) {
  std::vector<std::vector<Scalar>> rows(values.size());
  run(system, values, trace, trace.functions, [&](size_t, const Evaluator& evaluator) {
    for (size_t i = 0; i < values.size(); ++i)
      rows[i].push_back(evaluator.get(values[i]));
  });
  return rows;
}

} // namespace lusv::ir
