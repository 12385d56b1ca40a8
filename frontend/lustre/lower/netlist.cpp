#include "frontend/lustre/lower/netlist.h"

#include "ir/semantics.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::lustre {

Value Netlist::make(Op op, llvm::ArrayRef<Value> operands, ir::Parameter parameter) {
  const auto isConstant = [&](Value value) { return draft.constant(value) != nullptr; };
  const auto is = [&](Value value, bool truth) {
    return isConstant(value) && draft.constant(value)->asBool() == truth;
  };
  if (op == Op::And || op == Op::Or) {
    llvm::SmallVector<Value> kept;
    for (const Value operand : operands) {
      if (is(operand, op == Op::Or))
        return operand;
      if (!isConstant(operand))
        kept.push_back(operand);
    }
    return op == Op::And ? draft.all(kept) : draft.any(kept);
  }
  if (op == Op::Ite && isConstant(operands[0]))
    return operands[is(operands[0], true) ? 1 : 2];
  if (op == Op::Implies && is(operands[0], true))
    return operands[1];
  if (op == Op::Implies && (is(operands[0], false) || is(operands[1], true)))
    return boolean(true);
  if (!ir::isComputable(op) || !llvm::all_of(operands, isConstant))
    return draft.make(op, operands, parameter);
  llvm::SmallVector<ir::Scalar, 2> values;
  for (const Value operand : operands)
    values.push_back(*draft.constant(operand));
  return draft.makeConstant(ir::compute(op, values, parameter));
}

Value Netlist::declare(ir::Type type, ir::Stream stream) {
  return declared_.emplace_back(draft.addInput(type, std::move(stream)));
}

void Netlist::define(Value stream, Value value, const ir::Location& at) {
  definitions_[stream] = {value, at};
}

const ir::Location* Netlist::definition(Value stream) const {
  const auto found = definitions_.find(stream);
  return found == definitions_.end() ? nullptr : &found->second.at;
}

Value Netlist::origin(Value value) const {
  // Names can define each other in a cycle, which is reported later.
  for (size_t left = definitions_.size(); left > 0 && definitions_.contains(value); --left)
    value = definitions_.at(value).value;
  return value;
}

Value Netlist::frozen(ir::Type type, ir::Stream stream) {
  const Value latch = draft.addLatch(type, std::move(stream));
  draft.setNext(latch, latch);
  return latch;
}

bool Netlist::isRigid(Value value) {
  while (rigid_.size() <= value.id) {
    const Value next{static_cast<uint32_t>(rigid_.size())};
    rigid_.push_back(isVariable(draft.op(next))
                         ? draft.op(next) == Op::Latch && draft.next(next) == next
                         : llvm::all_of(draft.operands(next),
                                        [&](Value operand) -> bool { return rigid_[operand.id]; }));
  }
  return rigid_[value.id];
}

bool Netlist::reads(llvm::ArrayRef<Value> roots, llvm::ArrayRef<Value> variables) const {
  if (variables.empty())
    return false;
  llvm::SetVector<Value> cone(roots.begin(), roots.end());
  for (size_t done = 0; done < cone.size(); ++done) {
    const Value value = cone[done];
    if (!value || value < variables.front())
      continue;
    cone.insert_range(draft.operands(value));
    cone.insert(definitions_.lookup(value).value);
    if (draft.op(value) == Op::Latch)
      cone.insert_range(std::array{draft.init(value), draft.next(value)});
  }
  return llvm::any_of(variables, [&](Value variable) { return cone.contains(variable); });
}

void Netlist::assume(Value condition, const ir::Location& at) {
  if (condition != boolean(true))
    draft.assumptions.push_back({condition, at});
}

void Netlist::addTarget(ir::Target target) {
  const std::string wanted = target.name;
  while (!targetNames_.try_emplace(target.name, 1).second)
    target.name = wanted + " #" + std::to_string(++targetNames_[wanted]);
  draft.targets.push_back(std::move(target));
}

} // namespace lusv::lustre
