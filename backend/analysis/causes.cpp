#include "backend/analysis/causes.h"

#include "ir/cone.h"
#include "ir/reasons.h"
#include "ir/replay.h"
#include "ir/semantics.h"
#include "passes/folder.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

Causes::Causes(const ir::System& system, llvm::ArrayRef<Value> goals, const ir::Trace& trace,
               const ir::Cancellation& cancellation)
    : system_(system), trace_(trace), matters_(trace.inputs.size()) {
  if (goals.empty())
    return;
  const std::vector<Value> cone = ir::fullCone(system, goals);
  std::vector<ir::FunctionTable> tables = trace.functions;
  ir::replay(system, goals, trace, tables,
             [&](size_t, uint64_t step, const ir::Evaluator& evaluator) {
               if (step != 0)
                 return;
               cancellation.pollNow();
               llvm::BitVector& truths = truths_.emplace_back(system.size());
               for (const Value value : cone) {
                 if (!system.type(value).isBool())
                   continue;
                 truths[value.id] = evaluator.holds(value);
                 if (system.isOpen(value) || (!truths[value.id] && !evaluator.fails(value)))
                   unsettled_.insert(value);
               }
             });
  foldValues(cone);

  std::vector<Value> needed(goals);
  for (size_t row = matters_.size(); row-- > 0;) {
    cancellation.pollNow();
    matters_[row].resize(system.size());
    // The steps of a held row are not looked at one by one, so all that they could read counts.
    for (const Value value : trace.steps(row) > 1 ? ir::fullCone(system, needed) : needed)
      matters_[row].set(value.id);
    needed.clear();
    for (const Value value : llvm::reverse(cone)) {
      if (!matters(value, row))
        continue;
      if (system.op(value) == Op::Latch)
        needed.push_back(system.next(value));
      for (const Value operand : reasons(value, row))
        matters_[row].set(operand.id);
    }
  }
}

void Causes::foldValues(llvm::ArrayRef<Value> cone) {
  ir::System flat;
  std::vector<Value> images(system_.size());
  for (const Value value : cone) {
    const Op op = system_.op(value);
    llvm::SmallVector<Value> operands;
    for (const Value operand : system_.operands(value))
      operands.push_back(images[operand.id]);
    const Value image = images[value.id] =
        op == Op::Const        ? flat.makeConstant(*system_.constant(value))
        : op == Op::Wire       ? operands[0]
        : ir::isComputable(op) ? passes::Folder(flat).make(op, operands, system_.parameter(value))
                               : flat.addInput(system_.type(value), {std::to_string(value.id)});
    if (const auto* same = llvm::find(operands, image); same != operands.end())
      shortcuts_[value] = {system_.operand(value, same - operands.begin())};
    else if (flat.constant(image))
      shortcuts_[value] = {};
  }
}

llvm::SmallVector<Value, 3> Causes::reasons(Value value, size_t row) const {
  if (const auto found = shortcuts_.find(value); found != shortcuts_.end())
    return found->second;
  if (trace_.steps(row) > 1 || row >= truths_.size() ||
      llvm::any_of(system_.operands(value), [&](Value each) { return unsettled_.contains(each); }))
    return llvm::SmallVector<Value, 3>(system_.operands(value));
  return ir::reasons(
      system_, value, [&](Value each) { return truths_[row][each.id]; },
      [&](Value each) { return matters(each, row) ? 0 : uint64_t{each.id} + 1; });
}

} // namespace lusv::backend
