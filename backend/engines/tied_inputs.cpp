#include "backend/engines/tied_inputs.h"

#include "ir/cone.h"

#include <llvm/ADT/DenseSet.h>

namespace lusv::backend {

using ir::Op;
using ir::Value;

TiedInputs::TiedInputs(const ir::System& system) {
  llvm::DenseSet<Value> seen;
  for (std::vector<Value> open = ir::assumptionConditions(system); !open.empty();) {
    const Value part = open.back();
    open.pop_back();
    if (!seen.insert(part).second)
      continue;
    if (system.op(part) == Op::And || system.op(part) == Op::Wire)
      llvm::append_range(open, system.operands(part));
    for (unsigned side = 0; system.op(part) == Op::Eq && side < 2; ++side) {
      const Value input = system.operand(part, side), term = system.operand(part, 1 - side);
      if (system.op(input) == Op::Input && system.type(input).isBasic() &&
          terms_.insert({input, term}).second)
        break;
    }
  }
}

unsigned TiedInputs::evaluate(ir::Evaluator& evaluator) const {
  constexpr unsigned mostRounds = 4;
  for (unsigned round = 1;; ++round) {
    evaluator.evaluate();
    if (round == mostRounds)
      return round;
    bool isSettled = true;
    for (const auto [input, term] : terms_) {
      if (const std::optional<int64_t> small = evaluator.getSmall(term)) {
        isSettled &= small == evaluator.getSmall(input);
        evaluator.setSmall(input, *small);
      } else if (const ir::Scalar value = evaluator.get(term); value.isKnown()) {
        isSettled &= value == evaluator.get(input);
        evaluator.set(input, value);
      }
    }
    if (isSettled)
      return round;
  }
}

} // namespace lusv::backend
