#include "ir/store.h"

namespace lusv::ir {
namespace {

uint32_t hashOf(const Node& node) {
  constexpr uint64_t multiplier = 0x9E3779B97F4A7C15;
  uint64_t hash = (uint64_t{node.index} << 24 | uint64_t{node.type.width} << 8 |
                   static_cast<uint64_t>(node.op)) *
                  multiplier;
  for (const Value operand : node.operands)
    hash = ((hash ^ hash >> 29) + operand.id) * multiplier;
  return hash >> 32;
}

bool same(const Node& a, const Node& b) {
  return a.op == b.op && a.type == b.type && a.index == b.index && a.operands == b.operands;
}

} // namespace

llvm::ArrayRef<Value> Store::Arena::keep(llvm::ArrayRef<Value> values) {
  if (values.size() > free_.size()) {
    const size_t size = std::max(values.size(), size_t{256} << std::min<size_t>(blocks_.size(), 8));
    blocks_.push_back(std::make_shared<Value[]>(size));
    free_ = {blocks_.back().get(), size};
  }
  const llvm::MutableArrayRef<Value> kept = free_.take_front(values.size());
  free_ = free_.drop_front(values.size());
  llvm::copy(values, kept.begin());
  return kept;
}

Value Store::append(Node node) {
  Contents own{static_cast<uint16_t>(node.op == Op::Bound ? node.index + 1 : 0),
               node.op == Op::Hole, isBinder(node.op), node.op == Op::Apply};
  for (const Value operand : node.operands) {
    const Contents part = contents(operand);
    own = {std::max(own.loose, part.loose), own.hole || part.hole, own.binder || part.binder,
           own.application || part.application};
  }
  own.loose -= isBinder(node.op) ? 1 : 0;
  contents_.push_back(own);
  node.operands = arena_.keep(node.operands);
  nodes_.push_back(node);
  return {size() - 1};
}

Value Store::intern(const Node& node) {
  if (2 * shared_ >= table_.size())
    grow();
  const uint32_t hash = hashOf(node);
  const size_t mask = table_.size() - 1;
  size_t i = hash & mask;
  for (; table_[i].value; i = (i + 1) & mask)
    if (table_[i].hash == hash && same((*this)[table_[i].value], node))
      return table_[i].value;
  ++shared_;
  table_[i] = {append(node), hash};
  return table_[i].value;
}

void Store::grow() {
  std::vector<Slot> larger(std::max<size_t>(256, 2 * table_.size()));
  const size_t mask = larger.size() - 1;
  for (const Slot& slot : table_) {
    if (!slot.value)
      continue;
    size_t i = slot.hash & mask;
    while (larger[i].value)
      i = (i + 1) & mask;
    larger[i] = slot;
  }
  table_ = std::move(larger);
}

} // namespace lusv::ir
