#include "ir/reasons.h"

namespace lusv::ir {

llvm::SmallVector<Value, 3> reasons(const System& system, Value value,
                                    llvm::function_ref<bool(Value)> holds,
                                    llvm::function_ref<uint64_t(Value)> rank) {
  const Op op = system.op(value);
  const llvm::ArrayRef<Value> operands = system.operands(value);
  if (op == Op::Ite)
    return {operands[0], operands[holds(operands[0]) ? 1 : 2]};
  Value decisive;
  if (op == Op::And || op == Op::Or || op == Op::Implies)
    for (const auto [i, operand] : llvm::enumerate(operands))
      if (holds(operand) == (op == Op::Implies ? i == 1 : op == Op::Or) &&
          (!decisive || rank(operand) < rank(decisive)))
        decisive = operand;
  return llvm::SmallVector<Value, 3>(decisive ? llvm::ArrayRef(decisive) : operands);
}

} // namespace lusv::ir
