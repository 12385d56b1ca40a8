#include "modal/check/evaluator.h"

namespace lusv::modal {
namespace {

using ir::Op;
using ir::Value;

Truth negate(Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); }

bool isDisjunctive(Op op) { return op == Op::Or || op == Op::Implies || op == Op::Diamond; }

} // namespace

KripkeEvaluator::KripkeEvaluator(const ir::System& system, const KripkeModel& model)
    : system_(system), model_(model), isShared_(system.size()) {
  for (const Value input : system.inputs())
    variables_.push_back(model.variable(system.stream(input).name));
  std::vector<bool> isUsed(system.size());
  for (uint32_t id = 0; id < system.size(); ++id) {
    for (const Value operand : system.operands({id})) {
      isShared_[operand.id] = isUsed[operand.id] || isModal(system.op({id}));
      isUsed[operand.id] = true;
    }
  }
}

std::optional<Truth> KripkeEvaluator::known(Value value, uint32_t world) const {
  const bool isNegated =
      system_.op(value) == Op::Not && system_.op(system_.operand(value, 0)) == Op::Input;
  const Value atom = isNegated ? system_.operand(value, 0) : value;
  if (system_.op(atom) == Op::Input) {
    const std::optional<bool> given = model_.value(world, variables_[system_.index(atom)]);
    return !given ? Truth::Open : *given != isNegated ? Truth::True : Truth::False;
  }
  if (const ir::Scalar* constant = system_.constant(value))
    return constant->asBool() ? Truth::True : Truth::False;
  if (!isShared_[value.id])
    return std::nullopt;
  const auto found = memory_.find({value.id, world});
  return found == memory_.end() ? std::nullopt : std::optional(found->second);
}

KripkeEvaluator::Frame KripkeEvaluator::open(Value value, uint32_t world) const {
  const Op op = system_.op(value);
  return {value, world, 0, isDisjunctive(op) ? Truth::False : Truth::True,
          isModal(op) ? model_.edges(world, system_.index(value)) : llvm::ArrayRef<Edge>()};
}

/// Returns whether that decides the frame.
bool KripkeEvaluator::absorb(Frame& frame, Truth operand) const {
  const Op op = system_.op(frame.value);
  if (op == Op::Not || (op == Op::Implies && frame.next == 0))
    operand = negate(operand);
  ++frame.next;
  if (op == Op::Eq) {
    frame.truth = frame.truth == Truth::True ? operand : negate(operand);
    return frame.truth == Truth::Open;
  }
  frame.truth = isDisjunctive(op) ? std::max(frame.truth, operand) : std::min(frame.truth, operand);
  return frame.truth == (isDisjunctive(op) ? Truth::True : Truth::False);
}

Truth KripkeEvaluator::at(Value formula, uint32_t world) {
  std::optional<Truth> result = known(formula, world);
  std::vector<Frame> stack;
  if (!result)
    stack.push_back(open(formula, world));
  while (!stack.empty()) {
    Frame& frame = stack.back();
    const bool crosses = isModal(system_.op(frame.value));
    const llvm::ArrayRef<Value> operands = system_.operands(frame.value);
    if ((result && absorb(frame, *result)) ||
        frame.next == (crosses ? frame.edges.size() : operands.size())) {
      result = frame.truth;
      if (isShared_[frame.value.id])
        memory_[{frame.value.id, frame.world}] = frame.truth;
      stack.pop_back();
      continue;
    }
    const Value operand = operands[crosses ? 0 : frame.next];
    const uint32_t where = crosses ? frame.edges[frame.next].to : frame.world;
    result = known(operand, where);
    if (!result)
      stack.push_back(open(operand, where));
  }
  return *result;
}

} // namespace lusv::modal
