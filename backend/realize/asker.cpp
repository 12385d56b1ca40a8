#include "backend/realize/asker.h"

#include "ir/tuning.h"

namespace lusv::backend {

using ir::Value;

bool Asker::isPossible(llvm::ArrayRef<Value> assuming) {
  if (asked_++ % tuning::gameQueriesPerSolver == 0) {
    solver_ = makeSmtSolver(smt_, system_, theories_);
    added_ = 0;
  }
  for (; added_ < facts_.size(); ++added_)
    solver_->add(facts_[added_]);
  smt_.charge(tuning::gameUnitsPerQuery);
  const SatResult result = solver_->check(assuming, allowance_);
  if (result == SatResult::Paused)
    throw Stalled();
  if (result == SatResult::Unknown)
    throw Inexpressible();
  return result == SatResult::Sat;
}

std::vector<Value> Asker::needed(llvm::ArrayRef<Value> assumptions) {
  std::vector<Value> core;
  llvm::copy_if(assumptions, std::back_inserter(core),
                [&](Value each) { return solver_->needed(each); });
  return core;
}

void shrink(std::vector<Value>& literals, llvm::function_ref<bool(std::vector<Value>&)> works) {
  for (const Value literal : std::vector(literals))
    if (std::vector<Value> fewer = literals; std::erase(fewer, literal) != 0 && works(fewer))
      literals = std::move(fewer);
}

Value newUnknown(ir::System& system, ir::Type type) {
  return system.addInput(type, {std::to_string(system.size())});
}

} // namespace lusv::backend
