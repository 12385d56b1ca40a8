#include "ir/partial.h"

namespace lusv::ir {
namespace {

Value unknown(Graph& graph, const std::string& name, Value argument, Type result) {
  std::optional<uint32_t> function = graph.findFunction(name);
  if (!function)
    function = graph.addFunction({name, {graph.type(argument)}, result});
  return graph.make(Op::Apply, argument, {.index = *function});
}

} // namespace

Value partialDivision(Graph& graph, Op op, Value dividend, Value divisor) {
  const Type type = graph.type(divisor);
  const Value total = graph.make(op, {dividend, divisor});
  const Value zero = graph.makeConstant(Scalar::zero(type));
  if (graph.constant(divisor) && divisor != zero)
    return total;
  const std::string name = toString(type) + " " + info(op).name.str() + " by zero";
  return graph.make(
      Op::Ite, {graph.make(Op::Eq, {divisor, zero}), unknown(graph, name, dividend, type), total});
}

Value partialToReal(Graph& graph, Value number) {
  const Type type = graph.type(number);
  // x - x is zero for finite x, and NaN otherwise.
  const Value finite = graph.make(
      Op::FEq, {graph.make(Op::Sub, {number, number}), graph.makeConstant(Scalar::zero(type))});
  const std::string name = "real of float" + std::to_string(type.exponent + type.width);
  return graph.make(Op::Ite, {finite, graph.make(Op::ToReal, number),
                              unknown(graph, name, number, Type::real())});
}

} // namespace lusv::ir
