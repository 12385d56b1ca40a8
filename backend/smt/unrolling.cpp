#include "backend/smt/unrolling.h"

#include "ir/cone.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

Unrolling::Unrolling(const ir::System& system, Start start) : system_(system), start_(start) {
  ir::copyFunctions(system, flat);
  for (const Value value : ir::stepCone(flat, ir::definitions(flat)))
    if (flat.op(value) == Op::Apply && !flat.isRecursiveCall(value))
      readWhole_.insert(flat.index(value));
}

Value& Unrolling::image(Value value, uint32_t step) {
  if (images_.size() <= step)
    images_.resize(step + 1);
  if (images_[step].size() <= value.id)
    images_[step].resize(system_.size());
  return images_[step][value.id];
}

Value Unrolling::variable(ir::Type type) {
  return flat.addInput(type, {std::to_string(flat.size())});
}

Value Unrolling::at(Value value, uint32_t step) {
  llvm::SmallVector<std::pair<Value, uint32_t>, 32> stack{{value, step}};
  while (!stack.empty()) {
    const auto [top, when] = stack.back();
    const size_t height = stack.size();
    if (!image(top, when)) {
      for (const Value operand : system_.operands(top))
        if (!image(operand, when))
          stack.emplace_back(operand, when);
      if (system_.op(top) == Op::Latch && when > 0 && !image(system_.next(top), when - 1))
        stack.emplace_back(system_.next(top), when - 1);
      if (stack.size() > height)
        continue;
      const Value made = unroll(top, when);
      image(top, when) = made;
    }
    stack.pop_back();
  }
  return image(value, step);
}

Value Unrolling::unroll(Value value, uint32_t step) {
  const Op op = system_.op(value);
  const ir::Type type = system_.type(value);
  if (op == Op::Const)
    return flat.makeConstant(*system_.constant(value));
  if (op == Op::Latch && step > 0) {
    // A name for each state keeps formulas shallow, however deep the unrolling.
    const Value next = image(system_.next(value), step - 1);
    // An array that is defined by index keeps its definition, so that a read of it is plain.
    if (flat.operands(next).empty() || (type.isArray() && flat.contents(next).binder))
      return next;
    const Value state = variable(type);
    equations_.push_back(flat.make(Op::Eq, {state, next}));
    return state;
  }
  if (op == Op::Latch && start_ == Initial && system_.init(value))
    return flat.makeConstant(*system_.constant(system_.init(value)));
  if (isVariable(op))
    return variable(type);
  llvm::SmallVector<Value> operands;
  for (const Value operand : system_.operands(value))
    operands.push_back(image(operand, step));
  if (op == Op::Wire)
    return operands[0];
  const Value made = fold.make(op, operands, system_.parameter(value));
  if (op != Op::Apply || flat.isRecursiveCall(made))
    return made;
  if (flat.isOpen(made) || flat.contents(made).binder)
    readWhole_.insert(flat.index(made));
  else
    applications_.push_back(made);
  return made;
}

Value Unrolling::anyAt(llvm::ArrayRef<Value> values, uint32_t step) {
  llvm::SmallVector<Value> images;
  for (const Value value : values)
    images.push_back(at(value, step));
  return fold.any(images);
}

ir::Trace Unrolling::trace(uint32_t length, llvm::function_ref<ir::Scalar(Value)> model,
                           llvm::function_ref<ir::FunctionTable(uint32_t)> table) {
  ir::Trace run = ir::zeroTrace(system_, length);
  for (const uint32_t function : table ? readWhole_ : std::set<uint32_t>())
    run.functions[function] = table(function);
  const auto read = [&](llvm::ArrayRef<Value> variables, uint32_t step,
                        std::vector<ir::Scalar>& into) {
    for (const auto [each, value] : llvm::zip(variables, into))
      if (const Value unrolled = image(each, step))
        value = model(unrolled);
  };
  read(system_.latches(), 0, run.initial);
  for (uint32_t step = 0; step < length; ++step)
    read(system_.inputs(), step, run.inputs[step]);
  for (const Value application : applications_) {
    std::vector<ir::Scalar> arguments;
    llvm::append_range(arguments, llvm::map_range(flat.operands(application), model));
    run.functions[flat.index(application)][arguments] = model(application);
  }
  return run;
}

} // namespace lusv::backend
