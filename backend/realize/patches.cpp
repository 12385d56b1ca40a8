#include "backend/realize/patches.h"

#include "backend/realize/asker.h"
#include "backend/realize/terms.h"
#include "backend/smt/substitute.h"
#include "passes/folder.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

Patches::Patches(Arena& arena, const Part& part) : system_(arena.system), outputs_(part.outputs) {
  for (const Value output : outputs_)
    start_[output] = system_.makeConstant(ir::Scalar::zero(system_.type(output)));
  current_ = start_;
}

void Patches::add(Patch patch) {
  passes::Folder fold(system_);
  Layer& layer = layers_.emplace_back(std::move(patch), current_);
  Value isKept = substitute(system_, system_.all(layer.patch.duties), layer.before);
  if (layer.patch.avoidsLosing) {
    layer.rest = newUnknown(system_);
    isKept = fold.all({isKept, layer.rest});
    for (const Value avoidance : avoidances_)
      watch(layer, avoidance);
  }
  for (const auto& [output, term] : layer.patch.terms) {
    const Value value = fold.make(
        Op::Ite, {isKept, layer.before.at(output), substitute(system_, term, layer.before)});
    current_[output] = newUnknown(system_, system_.type(output));
    facts_.push_back(system_.make(Op::Eq, {current_[output], value}));
    ++counts_[output];
  }
}

void Patches::watch(Layer& layer, Value avoidance) {
  if (readAmong(system_, avoidance, llvm::to_vector(llvm::make_first_range(layer.patch.terms)))
          .empty())
    return;
  layer.patch.duties.push_back(avoidance);
  const Value all = std::exchange(layer.rest, newUnknown(system_));
  facts_.push_back(system_.make(
      Op::Eq, {all, system_.all({substitute(system_, avoidance, layer.before), layer.rest})}));
}

void Patches::addAvoidance(Value duty) {
  avoidances_.push_back(duty);
  for (Layer& layer : layers_)
    if (layer.rest)
      watch(layer, duty);
}

std::vector<Value> Patches::assumptions() const {
  std::vector<Value> all;
  all.reserve(outputs_.size());
  for (const Value output : outputs_)
    all.push_back(passes::Folder(system_).make(Op::Eq, {output, current_.at(output)}));
  for (const Layer& layer : layers_)
    if (layer.rest)
      all.push_back(layer.rest);
  return all;
}

ir::ValueMap Patches::terms() const {
  ir::ValueMap result = start_;
  for (const Layer& layer : layers_) {
    ir::ValueMap before = result;
    const Value isKept = substitute(system_, system_.all(layer.patch.duties), before);
    for (const auto& [output, term] : layer.patch.terms)
      result[output] = passes::Folder(system_).make(
          Op::Ite, {isKept, before.at(output), substitute(system_, term, before)});
  }
  return result;
}

} // namespace lusv::backend
