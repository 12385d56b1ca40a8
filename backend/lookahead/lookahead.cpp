#include "backend/lookahead/lookahead.h"

#include "ir/cone.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {

using ir::Op;
using ir::Value;

Lookahead::Lookahead(Smt& smt, ir::System given)
    : system(std::move(given)), ownInputs(system.inputs().size()), bounds(smt, system) {
  for (const ir::Target& target : system.targets)
    for (const Value each : target.cases)
      lower({each, true}, Side::Possible); // The bounds then have the questions that this needs.
}

ir::System Lookahead::lowered() {
  std::vector<ir::Target> targets = system.targets;
  for (ir::Target& target : targets)
    for (Value& each : target.cases)
      each = lower({each, true}, Side::Possible);
  ir::System result = system;
  result.targets = std::move(targets);
  return result;
}

std::vector<std::vector<SignedFormula>> Lookahead::ways(SignedFormula literal) const {
  const auto [value, truth] = literal;
  const Op op = system.op(value);
  const llvm::ArrayRef<Value> operands = system.operands(value);
  if (op == Op::Not || op == Op::Wire)
    return {{{operands[0], truth == (op == Op::Wire)}}};
  if (op == Op::Eq && system.type(operands[0]).isBool())
    return {{{operands[0], true}, {operands[1], truth}},
            {{operands[0], false}, {operands[1], !truth}}};
  if (op != Op::And && op != Op::Or && op != Op::Implies)
    throw std::runtime_error("a box or diamond under '" + info(op).name.str() +
                             "' is not supported");
  std::vector<std::vector<SignedFormula>> result;
  for (const auto [i, operand] : llvm::enumerate(operands)) {
    if (result.empty() || truth != (op == Op::And))
      result.emplace_back();
    result.back().emplace_back(operand, truth != (op == Op::Implies && i == 0));
  }
  return result;
}

Value Lookahead::atNextStep(Value formula, ir::ValueMap& freshInputs) {
  ir::ValueMap images;
  for (const Value value : ir::stepCone(system, formula)) {
    if (system.op(value) == Op::Latch)
      images[value] = system.next(value);
    if (system.op(value) != Op::Input)
      continue;
    Value& fresh = freshInputs[value];
    if (!fresh)
      fresh = system.addInput(system.type(value), {"next " + system.stream(value).name});
    images[value] = fresh;
  }
  return ir::translate(system, formula, system, images);
}

Value Lookahead::lower(SignedFormula literal, Side side) {
  if (std::exchange(loweredAt_, bounds.tautologies().size()) != bounds.tautologies().size())
    lowered_.clear();
  Value& result = lowered_[{literal, side}];
  if (result)
    return result;
  const auto [value, truth] = literal;
  const Op op = system.op(value);
  if (!bounds.isModal(value) || op == Op::CanReach || op == (truth ? Op::Box : Op::Diamond))
    return result = bounds.of(literal, side);
  if (ir::isModal(op))
    return result = atNextStep(
               system.all({bounds.assumed, lower({system.operand(value, 0), truth}, side)}),
               freshInputs_[literal]);
  std::vector<Value> alternatives;
  for (const std::vector<SignedFormula>& way : ways(literal))
    alternatives.push_back(system.all(
        llvm::map_to_vector(way, [&](SignedFormula each) { return lower(each, side); })));
  return result = system.any(alternatives);
}

} // namespace lusv::backend
