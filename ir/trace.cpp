#include "ir/trace.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::ir {

Scalar lookUp(FunctionTable& table, const Function& function, llvm::ArrayRef<Scalar> arguments) {
  if (const auto found = table.find(arguments); found != table.end())
    return found->second;
  const auto otherwise = table.find({});
  return otherwise != table.end() ? otherwise->second
                                  : table[arguments] = Scalar::zero(function.result);
}

uint64_t Trace::length() const { return repeats.empty() ? inputs.size() : llvm::sum_of(repeats); }

void Trace::cut(size_t row, uint64_t step) {
  inputs.resize(row + 1);
  if (repeats.empty())
    return;
  repeats.resize(row + 1);
  if (step > 0) {
    inputs.push_back(inputs.back());
    repeats.back() = step;
    repeats.push_back(1);
  }
  repeats.back() = 1;
}

Trace zeroTrace(const System& system, size_t length) {
  const auto zeros = [&](llvm::ArrayRef<Value> variables) {
    std::vector<Scalar> values;
    for (const Value variable : variables)
      values.push_back(Scalar::zero(system.type(variable)));
    return values;
  };
  return {std::vector(length, zeros(system.inputs())), zeros(system.latches()),
          std::vector<FunctionTable>(system.functions().size())};
}

std::vector<Value> tableEquations(System& system, llvm::ArrayRef<FunctionTable> tables) {
  const auto constant = [&](const Scalar& scalar) { return system.makeConstant(scalar); };
  std::vector<Value> equations;
  for (const auto [function, table] : llvm::enumerate(tables))
    for (const auto& [arguments, result] : table)
      if (arguments.size() == system.functions()[function].parameters.size())
        equations.push_back(
            system.make(Op::Eq, {system.make(Op::Apply, llvm::map_to_vector(arguments, constant),
                                             {.index = static_cast<uint32_t>(function)}),
                                 constant(result)}));
  return equations;
}

void defineByTables(System& system, llvm::ArrayRef<FunctionTable> tables) {
  for (const auto [number, function, table] : llvm::enumerate(system.functions(), tables)) {
    if (system.definition(number) || function.isUndefined)
      continue;
    // The default, if there is one, is the first entry.
    Value body = system.makeConstant(Scalar::zero(function.result));
    for (const auto& [arguments, result] : table) {
      std::vector<Value> same;
      for (const auto [i, argument] : llvm::enumerate(arguments))
        same.push_back(system.make(
            Op::Eq, {system.make(Op::Bound, {}, {argument.type(), static_cast<uint32_t>(i)}),
                     system.makeConstant(argument)}));
      body = system.make(Op::Ite, {system.all(same), system.makeConstant(result), body});
    }
    system.define(number, body);
  }
}

} // namespace lusv::ir
