#include "ir/system.h"

#include <llvm/ADT/Twine.h>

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

std::optional<uint32_t> System::findFunction(llvm::StringRef functionName) const {
  const auto found = functionNumbers_.find(functionName);
  return found == functionNumbers_.end() ? std::nullopt : std::optional(found->second);
}

Value System::makeConstant(const Scalar& scalar) {
  const auto [entry, isNew] = byScalar_.try_emplace(scalar);
  if (isNew) {
    entry->second =
        store_.append({Op::Const, scalar.type(), static_cast<uint32_t>(constants_.size()), {}});
    constants_.push_back(scalar);
  }
  return entry->second;
}

llvm::Expected<Type> System::typeOf(Op op, llvm::ArrayRef<Value> operands,
                                    Parameter parameter) const {
  llvm::SmallVector<Type> types;
  for (const Value operand : operands) {
    if (operand.id >= size())
      return llvm::createStringError("an operand of '" + info(op).name + "' is not in the system");
    types.push_back(type(operand));
  }
  if (op != Op::Apply)
    return resultType(op, types, parameter);
  if (parameter.index >= functions_.size())
    return llvm::createStringError("'apply' needs a declared function");
  const Function& function = functions_[parameter.index];
  if (llvm::equal(types, function.parameters))
    return function.result;
  std::string wanted;
  for (const Type type : function.parameters)
    wanted += (wanted.empty() ? "" : ", ") + toString(type);
  return llvm::createStringError("function '" + function.name + "' takes (" + wanted + ")");
}

Value System::make(Op op, llvm::ArrayRef<Value> operands, Parameter parameter) {
  llvm::Expected<Type> type = typeOf(op, operands, parameter);
  if (!type)
    throw std::logic_error(llvm::toString(type.takeError()));
  return store_.intern({op, *type, info(op).statesIndex ? parameter.index : 0, operands});
}

Value System::all(llvm::ArrayRef<Value> values) {
  return values.empty() ? boolean(true) : values.size() == 1 ? values[0] : make(Op::And, values);
}

Value System::any(llvm::ArrayRef<Value> values) {
  return values.empty() ? boolean(false) : values.size() == 1 ? values[0] : make(Op::Or, values);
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

uint32_t System::addFunction(Function function) {
  const std::string taken = function.name;
  while (!functionNumbers_.try_emplace(function.name, functions_.size()).second)
    function.name = taken + "#" + std::to_string(++functionRepeats_[taken] + 1);
  functions_.push_back(std::move(function));
  return functions_.size() - 1;
}

} // namespace lusv::ir
