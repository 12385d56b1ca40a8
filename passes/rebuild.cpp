#include "passes/rebuild.h"

#include "ir/cone.h"

namespace lusv::passes {

using ir::Op;
using ir::Value;

PassResult rebuild(const ir::System& old, const Plan& plan) {
  std::vector<Value> roots = ir::verdictRoots(old);
  if (!plan.slice)
    for (const llvm::ArrayRef<Value> named : {old.inputs(), old.latches(), old.wires()})
      llvm::append_range(roots, named);

  PassResult result;
  ir::System& to = result.system;
  to.name = old.name;
  ir::copyFunctions(old, to);

  std::vector<Value> images(old.size());
  const auto image = [&](Value value) {
    return old.constant(value) ? to.makeConstant(*old.constant(value)) : images[value.id];
  };
  llvm::SmallVector<Value> operands;
  std::vector<Value> latches;
  for (const Value value : ir::fullCone(old, roots)) {
    const Op op = old.op(value);
    Value& made = images[value.id];
    operands.clear();
    llvm::append_range(operands, llvm::map_range(old.operands(value), image));
    if (const Value other = plan.replace.lookup(value)) {
      made = image(other);
    } else if (op == Op::Input) {
      made = to.addInput(old.type(value), old.stream(value));
      result.back.variables[made] = value;
    } else if (op == Op::Latch) {
      const auto [init, meaning] =
          plan.restart.contains(value) ? plan.restart.at(value) : std::pair(old.init(value), value);
      made = to.addLatch(old.type(value), old.stream(value), init ? image(init) : Value());
      result.back.variables[made] = meaning;
      latches.push_back(value);
    } else if (op == Op::Wire) {
      made = to.addWire(operands[0], old.stream(value));
    } else if (op != Op::Const) {
      made =
          plan.make ? plan.make(to, value, operands) : to.make(op, operands, old.parameter(value));
    }
  }
  for (const Value latch : latches)
    to.setNext(image(latch), image(old.next(latch)));
  for (const ir::Assumption& assumption : old.assumptions)
    to.assumptions.push_back({image(assumption.condition), assumption.location});
  to.targets = old.targets;
  for (ir::Target& target : to.targets)
    for (Value& each : target.cases)
      each = image(each);
  return result;
}

} // namespace lusv::passes
