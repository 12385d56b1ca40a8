#include "ir/builder.h"

#include "ir/semantics.h"

namespace lusv::ir {

Value Builder::make(Op op, llvm::ArrayRef<Value> operands, Parameter parameter) const {
  const auto isConstant = [&](Value value) { return graph_.constant(value) != nullptr; };
  if (op == Op::And || op == Op::Or) {
    llvm::SmallVector<Value> kept;
    for (const Value operand : operands) {
      if (is(operand, op == Op::Or))
        return operand;
      if (!isConstant(operand))
        kept.push_back(operand);
    }
    return op == Op::And ? graph_.all(kept) : graph_.any(kept);
  }
  if (op == Op::Ite && isConstant(operands[0]))
    return operands[is(operands[0], true) ? 1 : 2];
  if (op == Op::Implies && is(operands[0], true))
    return operands[1];
  if (op == Op::Implies && (is(operands[0], false) || is(operands[1], true)))
    return boolean(true);
  if (op == Op::Select && graph_.op(operands[0]) == Op::Fill)
    return graph_.operand(operands[0], 0);
  if (isQuantifier(op) && isConstant(operands[1]))
    return operands[1];
  // Whether two such arrays differ can depend on how many values the sort has.
  const bool countsValues = op == Op::Eq && graph_.type(operands[0]).has(Type::Sort);
  if (!isComputable(op) || countsValues || !llvm::all_of(operands, isConstant))
    return graph_.make(op, operands, parameter);
  llvm::SmallVector<Scalar, 2> values;
  for (const Value operand : operands)
    values.push_back(*graph_.constant(operand));
  return graph_.makeConstant(compute(op, values, parameter));
}

Value Builder::less(Value a, Value b, bool isUnsigned) const {
  return make(!graph_.type(a).isBitVec() ? Op::Lt : isUnsigned ? Op::ULt : Op::SLt, {a, b});
}

Value Builder::atMost(Value a, Value b, bool isUnsigned) const {
  return make(!graph_.type(a).isBitVec() ? Op::Le : isUnsigned ? Op::ULe : Op::SLe, {a, b});
}

} // namespace lusv::ir
