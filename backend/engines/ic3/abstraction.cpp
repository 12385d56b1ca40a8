#include "backend/engines/ic3/abstraction.h"

#include "backend/engines/per_target.h"
#include "backend/engines/vocabulary.h"
#include "backend/smt/substitute.h"
#include "ir/cone.h"
#include "ir/reasons.h"
#include "ir/tuning.h"
#include "passes/folder.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend::ic3 {

using ir::Op;
using ir::Value;

Abstraction::Abstraction(EvidenceStore& store, uint32_t target) : store_(store) {
  ir::System& whole = store.system();
  const Value reached = whole.any(whole.targets[target].cases);
  const Value allowed = whole.all(ir::assumptionConditions(whole));
  cone_ = ir::fullCone(whole, {reached, allowed});
  const auto image = [&](Value value) { return ir::translate(whole, value, system, fromWhole_); };
  for (const Value value : cone_) {
    if (whole.op(value) == Op::Latch)
      toWhole_[fromWhole_[value] = system.addLatch(whole.type(value), {"s"})] = value;
    else if (whole.op(value) == Op::Input || whole.op(value) == Op::Apply)
      fromWhole_[value] = inputs.emplace_back(system.addInput(whole.type(value), {"i"}));
  }
  std::vector<Value> initial;
  for (const Value latch : system.latches()) {
    const Value own = toWhole_.at(latch);
    system.setNext(latch, toNext_[latch] = image(whole.next(own)));
    if (!whole.init(own))
      continue;
    system.setInit(latch, image(whole.init(own)));
    initial.push_back(passes::Folder(system).make(Op::Eq, {latch, system.init(latch)}));
  }
  init = system.all(initial);
  assumed = image(allowed);
  bad = image(reached);
  system.assumptions = {{assumed}};
  system.targets = {{"", {bad}}};
  // The other engines must be able to read the lemmas that this one gives them.
  theories = Theories::of(system).withIntegers(store.smt.uses(Technique::Integers) &&
                                               Theories::of(whole).asIntegers);

  const ir::Type bit = ir::Type::bitVec(1);
  for (const Value latch : system.latches()) {
    const ir::Type type = system.type(latch);
    if (type.isBool())
      addPredicate(latch);
    for (uint32_t i = 0; type.isBitVec() && !theories.asIntegers && i < type.width; ++i)
      addPredicate(system.make(Op::Eq, {system.make(Op::Extract, latch, {bit, i}),
                                        system.makeConstant(ir::Scalar::zero(bit))}));
  }
  for (const Value predicate : Vocabulary(system).predicates)
    addPredicate(predicate);
}

Value Abstraction::later(Value formula) { return ir::translate(system, formula, system, toNext_); }
Value Abstraction::inWhole(Value formula) {
  return ir::translate(system, formula, store_.system(), toWhole_);
}

Value Abstraction::clause(const Cube& cube) {
  return system.any(
      llvm::map_to_vector(cube, [&](CubeLiteral literal) { return now(literal ^ 1); }));
}

bool Abstraction::addPredicate(Value formula) {
  const Value atom = system.op(formula) == Op::Not ? system.operand(formula, 0) : formula;
  if (!known_.insert(atom).second)
    return false;
  std::vector<Value>& read = latchesRead_.emplace_back();
  ir::ValueMap atStart;
  for (const Value value : ir::stepCone(system, atom)) {
    if (system.op(value) != Op::Latch)
      continue;
    read.push_back(value);
    if (system.init(value))
      atStart[value] = system.init(value);
  }
  const ir::Scalar* start = system.constant(substitute(system, atom, atStart));
  for (const bool isNegated : {false, true}) {
    now_.push_back(isNegated ? system.make(Op::Not, atom) : atom);
    next_.push_back(later(now_.back()));
    initially_.push_back(start ? std::optional(start->asBool() != isNegated) : std::nullopt);
  }
  evaluator_.reset();
  return true;
}

Cube Abstraction::cube(Solver& solver, llvm::ArrayRef<Value> goals) {
  if (!evaluator_) {
    std::vector<Value> roots{assumed, bad};
    llvm::append_range(roots, llvm::concat<Value>(now_, next_));
    evaluator_.emplace(system, roots, nullptr);
  }
  for (const Value variable : llvm::concat<const Value>(system.latches(), inputs))
    evaluator_->set(variable, solver.value(variable));
  evaluator_->evaluate();
  store_.smt.charge(evaluator_->costPerStep() / tuning::ic3OperationsPerUnit);

  // Any state that agrees on the latches which the goals rest on takes the same step.
  llvm::BitVector matters(system.size(), !dropsIrrelevant);
  std::vector<Value> open(goals);
  for (open.push_back(assumed); !open.empty();) {
    const Value value = open.back();
    open.pop_back();
    if (matters[value.id])
      continue;
    matters.set(value.id);
    llvm::append_range(open,
                       ir::reasons(
                           system, value, [&](Value each) { return evaluator_->holds(each); },
                           [&](Value each) {
                             return matters[each.id] || system.op(each) == Op::Input ? 0 : each.id;
                           }));
  }
  Cube result;
  for (const auto [i, read] : llvm::enumerate(latchesRead_))
    if (llvm::all_of(read, [&](Value latch) -> bool { return matters[latch.id]; }))
      result.push_back(2 * i + (evaluator_->holds(now(2 * i)) ? 0 : 1));
  return result;
}

std::vector<Value> Abstraction::takeLemmas() {
  std::vector<Value> lemmas;
  if (lemmasTaken_ == store_.lemmas().size())
    return lemmas;
  for (const Value lemma :
       lemmasWithin(store_, cone_, std::exchange(lemmasTaken_, store_.lemmas().size()))) {
    const Value own = ir::translate(store_.system(), lemma, system, fromWhole_);
    if (!theories.isCircuit() || Theories::of(system, own).withIntegers(false).isCircuit())
      lemmas.push_back(own);
  }
  return lemmas;
}

} // namespace lusv::backend::ic3
