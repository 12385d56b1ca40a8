#include "backend/lookahead/lookahead.h"

#include "backend/certificate/checker.h"
#include "backend/lookahead/eliminate.h"
#include "ir/cone.h"
#include "ir/translate.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {

using ir::Op;
using ir::Value;

Lookahead::Lookahead(Smt& smt, ir::System given)
    : system(std::move(given)), ownInputs(system.inputs().size()),
      assumed(system.all(ir::assumptionConditions(system))), smt_(smt),
      isModal_(ir::modalValues(system)) {}

ir::System Lookahead::lowered() {
  std::vector<ir::Target> targets = system.targets;
  for (ir::Target& target : targets)
    for (Value& each : target.cases)
      each = lower({each, true});
  ir::System result = system;
  result.targets = std::move(targets);
  return result;
}

void Lookahead::check() {
  ir::System plain = system; // Its modal targets are no part of these conditions.
  if (llvm::Error error =
          checkConditions(smt_, plain, conditionsFor(plain, {}, {}, nullptr, tautologies_)))
    throw std::runtime_error("dropped the lowering of a modal property, which failed its check: " +
                             llvm::toString(std::move(error)));
}

std::vector<std::vector<Lookahead::SignedFormula>> Lookahead::ways(SignedFormula literal) const {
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

Value Lookahead::atNextStep(Value formula) {
  ir::ValueMap images;
  for (const Value value : ir::stepCone(system, formula)) {
    if (system.op(value) == Op::Latch)
      images[value] = system.next(value);
    if (system.op(value) == Op::Input)
      images[value] = system.addInput(system.type(value), {"next " + system.stream(value).name});
  }
  return ir::translate(system, formula, system, images);
}

Value Lookahead::exact(Value formula) {
  if (!isModal(formula))
    return formula;
  if (const Value known = exact_.lookup(formula))
    return known;
  const Op op = system.op(formula);
  const auto operands =
      llvm::map_to_vector(system.operands(formula), [&](Value each) { return exact(each); });
  if (!ir::isModal(op))
    return exact_[formula] =
               op == Op::Wire ? operands[0] : system.make(op, operands, system.parameter(formula));

  const auto dual = [&](Value value) {
    return op == Op::Box ? system.make(Op::Not, value) : value;
  };
  // The body is read only in next states, so a latch whose next value is a constant has that value.
  ir::ValueMap later;
  for (const Value input : system.inputs())
    later[input] = input;
  for (const Value latch : system.latches())
    later[latch] = system.constant(system.next(latch)) ? system.next(latch) : latch;
  const Elimination some = eliminateInputs(
      smt_, system, ir::translate(system, system.all({assumed, dual(operands[0])}), system, later));
  tautologies_.push_back(some.tautology);
  return exact_[formula] = dual(atNextStep(some.formula));
}

Value Lookahead::lower(SignedFormula literal) {
  if (const auto known = lowered_.find(literal); known != lowered_.end())
    return known->second;
  const auto [value, truth] = literal;
  const Op op = system.op(value);
  Value& result = lowered_[literal];
  if (!isModal(value) || op == (truth ? Op::Box : Op::Diamond))
    return result = truth ? exact(value) : system.make(Op::Not, exact(value));
  if (ir::isModal(op))
    return result = atNextStep(system.all({assumed, lower({system.operand(value, 0), truth})}));
  std::vector<Value> alternatives;
  for (const std::vector<SignedFormula>& way : ways(literal))
    alternatives.push_back(
        system.all(llvm::map_to_vector(way, [&](SignedFormula each) { return lower(each); })));
  return result = system.any(alternatives);
}

} // namespace lusv::backend
