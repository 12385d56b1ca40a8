#include "backend/lookahead/bounds.h"

#include "backend/certificate/checker.h"
#include "ir/cone.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

Side opposite(Side side) { return side == Side::Certain ? Side::Possible : Side::Certain; }

} // namespace

Value hasFallen(ir::System& system, Value rank, Value nextRank) {
  const ir::Type type = system.type(rank);
  if (!type.isExact())
    return system.make(Op::ULt, {nextRank, rank});
  const auto number = [&](int n) { return system.makeConstant(ir::Scalar::ofInteger(type, n)); };
  return system.all({system.make(Op::Le, {number(0), rank}),
                     system.make(Op::Le, {system.make(Op::Add, {nextRank, number(1)}), rank})});
}

Bounds::Bounds(Smt& smt, ir::System& system)
    : assumed(system.all(ir::assumptionConditions(system))), smt_(smt), system_(system),
      isModal_(ir::modalValues(system)) {
  for (const Value input : system.inputs())
    later_[input] = input;
  for (const Value latch : system.latches()) {
    next_[latch] = system.next(latch);
    later_[latch] = system.constant(system.next(latch)) ? system.next(latch) : latch;
  }
}

/// No input has an image, so this throws on a term that is not over the latches alone.
Value Bounds::next(Value term) { return ir::translate(system_, term, system_, next_); }

/// There, a latch whose next value is a constant has that value.
Value Bounds::afterAStep(Value formula) { return ir::translate(system_, formula, system_, later_); }

Question& Bounds::question(Value modal) {
  if (Question* known = byValue_.lookup(modal))
    return *known;
  const Op op = system_.op(modal);
  const bool isStar = op == Op::CanReach;
  if (isStar && isModal(system_.operand(modal, 0)))
    throw std::runtime_error("a box or diamond in the guard of 'canreach' is not supported");
  const SignedFormula goal{system_.operands(modal).back(), op != Op::Box};
  of(goal, Side::Certain);
  const Value guard = isStar ? system_.all({assumed, system_.operand(modal, 0)}) : assumed;
  questions_.push_back({guard, goal, isStar, system_.boolean(false), system_.boolean(true)});
  return *(byValue_[modal] = &questions_.back());
}

Value Bounds::of(SignedFormula literal, Side side) {
  return literal.second ? bound(literal.first, side)
                        : system_.make(Op::Not, bound(literal.first, opposite(side)));
}

Value Bounds::bound(Value formula, Side side) {
  if (!isModal(formula))
    return formula;
  Value& result = bounds_[{formula, side}];
  const Op op = system_.op(formula);
  if (result || !ir::isModal(op))
    return result = result ? result : connective(formula, side);
  const Question& asked = question(formula);
  const Value some =
      next((side == Side::Certain) == (op != Op::Box) ? asked.certain : asked.possible);
  return result = op == Op::Box       ? system_.make(Op::Not, some)
                  : op == Op::Diamond ? some
                                      : system_.make(Op::Or, {of(asked.goal, side), some});
}

Value Bounds::connective(Value formula, Side side) {
  const Op op = system_.op(formula);
  const llvm::ArrayRef<Value> operands = system_.operands(formula);
  llvm::SmallVector<Value> images;
  bool isExact = true;
  for (const auto [i, operand] : llvm::enumerate(operands)) {
    const bool flips = op == Op::Not || (op == Op::Implies && i == 0);
    images.push_back(bound(operand, flips ? opposite(side) : side));
    isExact &= bound(operand, Side::Certain) == bound(operand, Side::Possible);
  }
  if (op == Op::Wire)
    return images[0];
  if (isExact || op == Op::Not || op == Op::And || op == Op::Or || op == Op::Implies)
    return system_.make(op, images, system_.parameter(formula));
  if (op != Op::Eq || !system_.type(operands[0]).isBool())
    throw std::runtime_error("a box or diamond under '" + info(op).name.str() +
                             "' is not supported");
  return system_.any({system_.all(images), system_.all({of({operands[0], false}, side),
                                                        of({operands[1], false}, side)})});
}

Value Bounds::step(const Question& question, Side side) {
  return afterAStep(system_.all({question.guard, of(question.goal, side)}));
}

void Bounds::claim(const std::string& kind, std::string meaning, Value formula) {
  tautologies_.push_back(
      {kind + std::to_string(tautologies_.size() + 1), std::move(meaning), formula});
  bounds_.clear();
}

void Bounds::addLayer(Question& question, Layer layer) {
  if (!question.isStar && (layer.rank || !layer.into.empty()))
    throw std::logic_error("a layer with no star must reach its goal in one step");
  std::vector<Value> ends{of(question.goal, Side::Certain)};
  for (const uint32_t earlier : layer.into)
    ends.push_back(next(question.layers.at(earlier).states));
  if (layer.rank)
    ends.push_back(
        system_.all({next(layer.states), hasFallen(system_, layer.rank, next(layer.rank))}));
  ir::ValueMap move;
  for (const Value variable : llvm::concat<const Value>(system_.inputs(), system_.latches()))
    move[variable] = variable;
  for (const auto& [input, term] : layer.inputs)
    if (system_.op(input) == Op::Input)
      move[input] = term;
  const Value leads =
      ir::translate(system_, system_.all({question.guard, system_.any(ends)}), system_, move);
  claim("Layer",
        question.isStar ? ": from its states, its inputs reach the goal or an earlier layer, or "
                          "stay while a rank that is not negative falls by one"
                        : ": from its states, its inputs reach the goal in one step",
        afterAStep(system_.make(Op::Implies, {layer.states, leads})));
  question.layers.push_back(std::move(layer));
  if (!question.isExact())
    question.certain = system_.make(Op::Or, {question.certain, question.layers.back().states});
}

void Bounds::addTrap(Question& question, Value states) {
  std::vector<Value> kept{system_.make(Op::Not, of(question.goal, Side::Possible))};
  if (const Value stays = next(states); question.isStar)
    kept.push_back(stays);
  claim("Trap",
        question.isStar ? ": no step from its states reaches the goal, or leaves them"
                        : ": no step from its states reaches the goal",
        afterAStep(
            system_.make(Op::Implies, {system_.all({states, question.guard}), system_.all(kept)})));
  if (!question.isExact())
    question.possible = system_.make(Op::And, {question.possible, system_.make(Op::Not, states)});
}

void Bounds::close(Question& question) {
  addTrap(question, system_.make(Op::Not, question.certain));
  question.possible = question.certain;
}

void Bounds::answer(Question& question, Value states, Value tautology) {
  if (question.isStar || step(question, Side::Certain) != step(question, Side::Possible))
    throw std::logic_error("only a step into an exact goal can be eliminated");
  claim("Exact", ", a formula for \"some next step ...\", is exact", tautology);
  question.certain = question.possible = states;
}

void Bounds::check() {
  const llvm::ArrayRef<Tautology> fresh = llvm::ArrayRef(tautologies_).drop_front(checked_);
  if (fresh.empty())
    return;
  if (llvm::Error error =
          checkConditions(smt_, system_, conditionsFor(system_, {}, {}, nullptr, fresh)))
    throw std::runtime_error("dropped the lowering of a modal property, which failed its check: " +
                             llvm::toString(std::move(error)));
  checked_ = tautologies_.size();
}

} // namespace lusv::backend
