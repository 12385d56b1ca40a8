#include "backend/detached.h"

#include "ir/cone.h"

#include <llvm/ADT/DenseMap.h>

namespace lusv::backend {

using ir::Op;
using ir::Value;

DetachedTerms detach(const ir::System& system, llvm::ArrayRef<Value> roots) {
  DetachedTerms terms;
  llvm::DenseMap<Value, uint32_t> positions;
  for (const Value value : ir::stepCone(system, roots)) {
    const Op op = system.op(value);
    const uint32_t position =
        op == Op::Wire ? positions.at(system.operand(value, 0)) : terms.operations.size();
    positions[value] = position;
    if (op == Op::Wire)
      continue;
    ir::Parameter parameter = system.parameter(value);
    if (op == Op::Const) {
      parameter.index = terms.constants.size();
      terms.constants.push_back(*system.constant(value));
    }
    terms.operations.push_back(
        {op, parameter, static_cast<uint32_t>(system.operands(value).size())});
    for (const Value operand : system.operands(value))
      terms.operands.push_back(positions.at(operand));
  }
  for (const Value root : roots)
    terms.roots.push_back(positions.at(root));
  return terms;
}

std::vector<Value> attach(ir::System& system, const DetachedTerms& terms,
                          llvm::function_ref<Value(Op, ir::Parameter)> variable) {
  std::vector<Value> images;
  images.reserve(terms.operations.size());
  const auto imagesOf = [&](llvm::ArrayRef<uint32_t> positions) {
    std::vector<Value> values;
    values.reserve(positions.size());
    for (const uint32_t position : positions)
      values.push_back(images[position]);
    return values;
  };
  llvm::ArrayRef<uint32_t> operands = terms.operands;
  for (const auto& [op, parameter, arity] : terms.operations) {
    images.push_back(op == Op::Const ? system.makeConstant(terms.constants[parameter.index])
                     : isVariable(op)
                         ? variable(op, parameter)
                         : system.make(op, imagesOf(operands.take_front(arity)), parameter));
    operands = operands.drop_front(arity);
  }
  return imagesOf(terms.roots);
}

std::vector<Value> attach(ir::System& system, const DetachedTerms& terms) {
  return attach(system, terms, [&](Op op, ir::Parameter parameter) {
    return (op == Op::Input ? system.inputs() : system.latches())[parameter.index];
  });
}

DetachedClaim detachClaim(const ir::System& system, const ir::Claim& claim) {
  std::vector<Value> roots = claim.distinct.value_or(std::vector<Value>());
  roots.push_back(claim.formula);
  return {detach(system, roots), claim.k, claim.distinct.has_value()};
}

ir::Claim attachClaim(ir::System& system, const DetachedClaim& claim) {
  std::vector<Value> roots = attach(system, claim.terms);
  ir::Claim result{roots.back(), claim.k};
  roots.pop_back();
  if (claim.comparesStates)
    result.distinct = std::move(roots);
  return result;
}

DetachedProof detachProof(const ir::System& system, llvm::ArrayRef<ir::Claim> proof) {
  DetachedProof result;
  for (const ir::Claim& claim : proof)
    result.push_back(detachClaim(system, claim));
  return result;
}

ir::Proof attachProof(ir::System& system, const DetachedProof& proof) {
  ir::Proof result;
  for (const DetachedClaim& claim : proof)
    result.push_back(attachClaim(system, claim));
  return result;
}

} // namespace lusv::backend
