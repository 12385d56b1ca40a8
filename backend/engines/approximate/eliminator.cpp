#include "backend/engines/approximate/eliminator.h"

#include "ir/binders.h"
#include "ir/cone.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {

using ir::Op;
using ir::Value;

void Eliminator::restart() {
  images_.clear();
  axioms.clear();
  indices_ = found_;
}

Value Eliminator::ofCase(Value value) {
  scope_ = value;
  taken_.clear();
  Value result = image(value, True);
  // A run can choose a free index to be where its last step reads, and then a lemma speaks of that.
  llvm::SetVector<Value> read;
  for (const Value part : ir::stepCone(system_, result))
    if (const auto [array, path] = unstack(part); system_.op(array) == Op::Latch)
      read.insert_range(path);
  read.remove_if(
      [&](Value index) { return llvm::is_contained(witnesses[system_.type(index)], index); });
  for (const Value index : read.getArrayRef().take_front(tuning::elementsMostReads)) {
    const ir::Type type = system_.type(index);
    result = fold_.all({result, fold_.make(Op::Eq, {index, witness(type, taken_[type]++)})});
  }
  scope_ = {};
  return result;
}

Value Eliminator::image(Value value, Need need) {
  if (system_.operands(value).empty())
    return value;
  need = system_.contents(value).binder ? need : Both;
  const std::tuple key{value, need, need == Both ? Value() : scope_};
  if (const auto known = images_.find(key); known != images_.end())
    return known->second;
  if (system_.size() > limit_)
    throw TooLarge();
  return images_[key] =
             isQuantifier(system_.op(value)) ? quantifier(value, need) : operation(value, need);
}

Value Eliminator::read(Value array, const Path& path) {
  for (const Value index : path)
    array = ir::readThrough(system_, array, index, fold_, true);
  return array;
}

Value Eliminator::witness(ir::Type type, size_t position) {
  std::vector<Value>& own = witnesses[type];
  while (own.size() <= position)
    found_[type].insert(own.emplace_back(ir::newHole(system_, type)));
  return own[position];
}

Value Eliminator::operation(Value value, Need need) {
  const Op op = system_.op(value);
  if (op == Op::Lambda)
    return name(value);
  if (op == Op::Select) {
    const auto [array, path] = unstack(value);
    if (const Value element = read(array, path); element != value)
      return image(element, need);
  }
  llvm::SmallVector<Value> operands;
  for (const auto [i, operand] : llvm::enumerate(system_.operands(value))) {
    const bool flips = op == Op::Not || (op == Op::Implies && i == 0);
    const bool keeps = op == Op::And || op == Op::Or || op == Op::Implies || op == Op::Wire ||
                       (op == Op::Ite && i > 0 && system_.type(value).isBool());
    operands.push_back(image(operand, need == Both || !(flips || keeps) ? Both
                                      : flips == (need == True)         ? False
                                                                        : True));
    if (op == Op::Apply || ((op == Op::Select || op == Op::Store) && i == 1))
      found_[system_.type(operand)].insert(operands.back());
  }
  return op == Op::Wire ? operands[0] : fold_.make(op, operands, system_.parameter(value));
}

std::pair<Value, Eliminator::Path> Eliminator::unstack(Value element) const {
  Path path;
  for (; system_.op(element) == Op::Select; element = system_.operand(element, 0))
    path.insert(path.begin(), system_.operand(element, 1));
  return {element, path};
}

Value Eliminator::name(Value term) {
  Value& hole = names_[term];
  if (!hole)
    meanings[hole = ir::newHole(system_, system_.type(term))] = term;
  return hole;
}

Value Eliminator::quantifier(Value value, Need need) {
  if (need == Both) {
    const Value hole = name(value);
    const Value scope = std::exchange(scope_, {});
    const Value weaker = image(value, True);
    const Value stronger = image(value, False);
    scope_ = scope;
    axioms.push_back(fold_.make(Op::Ite, {hole, weaker, fold_.negate(stronger)}));
    return hole;
  }
  const ir::Type type = system_.type(system_.operand(value, 0));
  const auto at = [&](Value index) {
    return image(ir::instantiate(system_, value, index, fold_), need);
  };
  const bool isUniversal = system_.op(value) == Op::Forall;
  if (isUniversal == (need == False) && scope_)
    return at(witness(type, taken_[type]++));
  if (isUniversal == (need == False)) {
    const Value hole = skolems_.try_emplace(value, ir::newHole(system_, type)).first->second;
    found_[type].insert(hole);
    return at(hole);
  }
  const auto instances =
      llvm::map_to_vector(indices_[type].getArrayRef().take_front(tuning::elementsMostIndices), at);
  return isUniversal ? fold_.all(instances) : fold_.any(instances);
}

} // namespace lusv::backend
