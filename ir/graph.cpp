#include "ir/graph.h"

#include <llvm/ADT/Twine.h>

#include <stdexcept>

namespace lusv::ir {

std::optional<uint32_t> Graph::findFunction(llvm::StringRef functionName) const {
  const auto found = functionNumbers_.find(functionName);
  return found == functionNumbers_.end() ? std::nullopt : std::optional(found->second);
}

Value Graph::makeConstant(const Scalar& scalar) {
  const auto [entry, isNew] = byScalar_.try_emplace(scalar);
  if (isNew) {
    entry->second =
        store_.append({Op::Const, scalar.type(), static_cast<uint32_t>(constants_.size()), {}});
    constants_.push_back(scalar);
  }
  return entry->second;
}

llvm::Expected<Type> Graph::typeOf(Op op, llvm::ArrayRef<Value> operands,
                                   Parameter parameter) const {
  llvm::SmallVector<Type> types;
  for (const Value operand : operands) {
    if (operand.id >= size())
      return llvm::createStringError("an operand of '" + info(op).name + "' is not in the system");
    types.push_back(type(operand));
  }
  if (isBinder(op) && !operands.empty() &&
      (this->op(operands[0]) != Op::Bound || index(operands[0]) != 0))
    return llvm::createStringError("'" + info(op).name +
                                   "' needs variable [0] as its first operand");
  if (op == Op::Bound && parameter.index >= UINT16_MAX)
    return llvm::createStringError("binders cannot nest this deep");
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

Value Graph::make(Op op, llvm::ArrayRef<Value> operands, Parameter parameter) {
  llvm::Expected<Type> type = typeOf(op, operands, parameter);
  if (!type)
    throw std::logic_error(llvm::toString(type.takeError()));
  return store_.intern({op, *type, info(op).statesIndex ? parameter.index : 0, operands});
}

Value Graph::all(llvm::ArrayRef<Value> values) {
  return values.empty() ? boolean(true) : values.size() == 1 ? values[0] : make(Op::And, values);
}

Value Graph::any(llvm::ArrayRef<Value> values) {
  return values.empty() ? boolean(false) : values.size() == 1 ? values[0] : make(Op::Or, values);
}

uint32_t Graph::addFunction(Function function) {
  const std::string taken = function.name;
  while (!functionNumbers_.try_emplace(function.name, functions_.size()).second)
    function.name = taken + "#" + std::to_string(++functionRepeats_[taken] + 1);
  functions_.push_back(std::move(function));
  definitions_.emplace_back();
  return functions_.size() - 1;
}

} // namespace lusv::ir
