#include "modal/check/evaluator.h"

namespace lusv::modal {
namespace {

using ir::Op;
using ir::Value;

Truth negate(Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); }

bool isDisjunctive(Op op) { return op == Op::Or || op == Op::Implies || op == Op::Diamond; }

} // namespace

KripkeEvaluator::KripkeEvaluator(const ir::System& system, const KripkeModel& model)
    : system_(system), model_(model), isShared_(system.size()), memory_(system.size()) {
  for (const Value input : system.inputs())
    variables_.push_back(model.variable(system.stream(input).name));
  std::vector<bool> isUsed(system.size());
  for (uint32_t id = 0; id < system.size(); ++id) {
    for (const Value operand : system.operands({id})) {
      isShared_[operand.id] = isUsed[operand.id] || isModal(system.op({id}));
      isUsed[operand.id] = true;
    }
  }
  // Under a transitive closure, a box or diamond asks about itself at other worlds.
  for (uint32_t id = 0; model.closure.isTransitive && id < system.size(); ++id) {
    isShared_[id] = isShared_[id] || isModal(system.op({id}));
  }
}

/// A world at which the value is the same. The worlds of a cycle agree on boxes and diamonds.
uint32_t KripkeEvaluator::home(Value value, uint32_t world) const {
  return model_.closure.isTransitive && isModal(system_.op(value))
             ? model_.leader(world, system_.index(value))
             : world;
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
  const uint64_t stored = memory_[value.id].lookup(world / 32) >> world % 32 * 2 & 3;
  return stored == 0 ? std::nullopt : std::optional(static_cast<Truth>(stored - 1));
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
  world = home(formula, world);
  std::optional<Truth> result = known(formula, world);
  // Under a transitive closure, each edge leads to two questions: the operand, and then the whole.
  const uint32_t perEdge = model_.closure.isTransitive ? 2 : 1;
  std::vector<Frame> stack;
  if (!result)
    stack.push_back(open(formula, world));
  while (!stack.empty()) {
    Frame& frame = stack.back();
    const bool crosses = isModal(system_.op(frame.value));
    const llvm::ArrayRef<Value> operands = system_.operands(frame.value);
    if ((result && absorb(frame, *result)) ||
        frame.next == (crosses ? perEdge * frame.edges.size() : operands.size())) {
      result = frame.truth;
      if (isShared_[frame.value.id])
        memory_[frame.value.id][frame.world / 32] |= (static_cast<uint64_t>(frame.truth) + 1)
                                                     << frame.world % 32 * 2;
      stack.pop_back();
      continue;
    }
    const Value operand = !crosses                    ? operands[frame.next]
                          : frame.next % perEdge == 0 ? operands[0]
                                                      : frame.value;
    const uint32_t where =
        home(operand, crosses ? frame.edges[frame.next / perEdge].to : frame.world);
    result = operand == frame.value && where == frame.world ? frame.truth : known(operand, where);
    if (!result)
      stack.push_back(open(operand, where));
  }
  return *result;
}

} // namespace lusv::modal
