// The properties that --check adds.
#include "frontend/lustre/lower/lowering.h"

namespace lusv::lustre {

void Lowering::check(const char* fault, Value safe, const Expr& expr, const Context& context) {
  const Value holds = net_.implies(context.path, safe);
  if (context.delayed || holds == net_.boolean(true))
    return;
  const ir::Location at = expr.at;
  const std::string place = std::to_string(at.line) + ":" + std::to_string(at.column);
  prove({compose(std::string("no ") + fault + " at " + place, expr.at), holds}, context);
}

/// Nothing wraps if the operation gives the same number in a width where it cannot.
void Lowering::checkOverflow(Op op, llvm::ArrayRef<Value> operands, const Type& type,
                             const Expr& expr, const Context& context) {
  if (!options_.checkOverflow || !type.isMachine())
    return;
  const unsigned width = type.scalar.width;
  const Type wide{Type::Integer, ir::Type::bitVec(op == Op::Mul ? 2 * width : width + 1)};
  llvm::SmallVector<Value> widened;
  for (const Value operand : operands)
    widened.push_back(convert(operand, type, wide));
  const Value result = convert(net_.make(op, operands), type, wide);
  check("overflow", net_.make(Op::Eq, {result, net_.make(op, widened)}), expr, context);
}

} // namespace lusv::lustre
