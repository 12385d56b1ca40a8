#include "ir/system.h"

#include <stdexcept>

namespace lusv::ir {

const Stream& System::stream(Value value) const {
  switch (op(value)) {
  case Op::Input: return inputs_.streams[index(value)];
  case Op::Latch: return latches_.streams[index(value)];
  case Op::Wire: return wires_.streams[index(value)];
  default: throw std::logic_error("'" + info(op(value)).name.str() + "' has no name");
  }
}

Value System::addNamed(Named& list, Op op, Type type, llvm::ArrayRef<Value> operands,
                       Stream stream) {
  const Value value =
      store_.append({op, type, static_cast<uint32_t>(list.values.size()), operands});
  if (!byName_.try_emplace(stream.name, value).second) {
    const std::string taken = stream.name;
    do
      stream.name = taken + "#" + std::to_string(++repeats_[taken] + 1);
    while (!byName_.try_emplace(stream.name, value).second);
  }
  list.values.push_back(value);
  list.streams.push_back(std::move(stream));
  return value;
}

Value System::addInput(Type type, Stream stream) {
  return addNamed(inputs_, Op::Input, type, {}, std::move(stream));
}

Value System::addLatch(Type type, Stream stream, Value init) {
  edges_.push_back({init, {}});
  return addNamed(latches_, Op::Latch, type, {}, std::move(stream));
}

Value System::addWire(Value value, Stream stream) {
  return addNamed(wires_, Op::Wire, type(value), value, std::move(stream));
}

Value System::is(Value stream, bool truth) {
  const Value own = truth ? stream : make(Op::Not, stream);
  return presence(stream) ? make(Op::And, {presence(stream), own}) : own;
}

} // namespace lusv::ir
