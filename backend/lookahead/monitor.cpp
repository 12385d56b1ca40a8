#include "backend/lookahead/monitor.h"

#include "ir/builder.h"
#include "ir/cone.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

class Monitors {
public:
  explicit Monitors(ir::System& system)
      : system_(system), build_(system), isModal_(ir::modalValues(system)) {}

  Value watch(Value context, Value formula, bool truth) {
    const Op op = system_.op(formula);
    const llvm::ArrayRef<Value> operands = system_.operands(formula);
    if (op == Op::Not)
      return watch(context, operands[0], !truth);
    if (op == Op::CanReach && truth)
      return watch(since(context, operands[0]), operands[1], true);
    const auto modalParts =
        llvm::count_if(operands, [&](Value each) -> bool { return isModal_[each.id]; });
    const bool needsAll = truth == (op == Op::And);
    if ((op != Op::And && op != Op::Or && op != Op::Implies) || modalParts == 0 ||
        (needsAll && modalParts > 1))
      return both(context, formula, truth);

    const auto truthOf = [&](size_t i) { return truth != (op == Op::Implies && i == 0); };
    for (const auto [i, operand] : llvm::enumerate(operands))
      if (needsAll && !isModal_[operand.id])
        context = both(context, operand, truthOf(i));
    std::vector<Value> cases;
    for (const auto [i, operand] : llvm::enumerate(operands))
      if (!needsAll || isModal_[operand.id])
        cases.push_back(watch(context, operand, truthOf(i)));
    return system_.any(cases);
  }

private:
  Value both(Value context, Value formula, bool truth) {
    const Value literal = truth ? formula : system_.make(Op::Not, formula);
    return build_.is(context, true) ? literal : system_.all({context, literal});
  }

  /// That the context holds, or has held with the guard at each step after it.
  Value since(Value context, Value guard) {
    if (build_.is(context, true))
      return context;
    const Value latch = system_.addLatch(ir::Type::boolean(), {"has held"}, system_.boolean(false));
    system_.setNext(latch, system_.any({context, system_.all({latch, guard})}));
    return system_.next(latch);
  }

  ir::System& system_;
  ir::Builder build_;
  std::vector<bool> isModal_;
};

} // namespace

Value monitorRuns(ir::System& system, Value context, Value formula) {
  return Monitors(system).watch(context, formula, true);
}

} // namespace lusv::backend
