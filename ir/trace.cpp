#include "ir/trace.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::ir {

uint64_t Trace::length() const { return repeats.empty() ? inputs.size() : llvm::sum_of(repeats); }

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
      equations.push_back(
          system.make(Op::Eq, {system.make(Op::Apply, llvm::map_to_vector(arguments, constant),
                                           {.index = static_cast<uint32_t>(function)}),
                               constant(result)}));
  return equations;
}

} // namespace lusv::ir
