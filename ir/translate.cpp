#include "ir/translate.h"

#include <stdexcept>

namespace lusv::ir {

Value translate(const System& from, Value value, System& to, ValueMap& map) {
  llvm::SmallVector<Value, 32> stack{value};
  llvm::SmallVector<Value> images;
  while (!stack.empty()) {
    const Value top = stack.back();
    if (map.contains(top)) {
      stack.pop_back();
      continue;
    }
    const Op op = from.op(top);
    if (isVariable(op))
      throw std::logic_error("'" + from.stream(top).name + "' has no image in the other system");
    images.clear();
    for (const Value operand : from.operands(top)) {
      if (const Value image = map.lookup(operand))
        images.push_back(image);
      else
        stack.push_back(operand);
    }
    if (stack.back() != top)
      continue;
    map[top] = op == Op::Const  ? to.makeConstant(*from.constant(top))
               : op == Op::Wire ? images[0]
                                : to.make(op, images, from.parameter(top));
  }
  return map.lookup(value);
}

void copyFunctions(const System& from, System& to) {
  for (const Function& function : from.functions())
    to.addFunction(function);
  ValueMap images;
  for (uint32_t function = 0; function < from.functions().size(); ++function)
    if (const Value body = from.definition(function))
      to.define(function, translate(from, body, to, images));
}

} // namespace lusv::ir
