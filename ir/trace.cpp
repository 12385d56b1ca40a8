#include "ir/trace.h"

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

} // namespace lusv::ir
