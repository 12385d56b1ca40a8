#include "ir/partial.h"

namespace lusv::ir {
namespace {

Value unknown(System& system, const std::string& name, Value argument, Type result) {
  std::optional<uint32_t> function = system.findFunction(name);
  if (!function)
    function = system.addFunction({name, {system.type(argument)}, result});
  return system.make(Op::Apply, argument, {.index = *function});
}

} // namespace

Value partialDivision(System& system, Op op, Value dividend, Value divisor) {
  const Type type = system.type(divisor);
  const Value total = system.make(op, {dividend, divisor});
  const Value zero = system.makeConstant(Scalar::zero(type));
  if (system.constant(divisor) && divisor != zero)
    return total;
  const std::string name = toString(type) + " " + info(op).name.str() + " by zero";
  return system.make(Op::Ite, {system.make(Op::Eq, {divisor, zero}),
                               unknown(system, name, dividend, type), total});
}

Value partialToReal(System& system, Value number) {
  const Type type = system.type(number);
  // x - x is zero for finite x, and NaN otherwise.
  const Value finite = system.make(
      Op::FEq, {system.make(Op::Sub, {number, number}), system.makeConstant(Scalar::zero(type))});
  const std::string name = "real of float" + std::to_string(type.exponent + type.width);
  return system.make(Op::Ite, {finite, system.make(Op::ToReal, number),
                               unknown(system, name, number, Type::real())});
}

} // namespace lusv::ir
