#include "backend/smt/path.h"

#include "ir/tuning.h"

namespace lusv::backend {

ir::Value Path::assumptionsAt(uint32_t step) {
  std::vector<ir::Value> conditions;
  conditions.reserve(system_.assumptions.size());
  for (const ir::Assumption& assumption : system_.assumptions)
    conditions.push_back(at(assumption.condition, step));
  return fold.all(conditions);
}

void Path::extendTo(uint32_t step, llvm::ArrayRef<ir::Claim> lemmas) {
  const bool hasNewLemmas = !lemmasAt_.empty() && lemmasAt_[0] < lemmas.size();
  for (uint32_t i = hasNewLemmas ? 0 : lemmasAt_.size(); i <= step; ++i) {
    if (i == lemmasAt_.size()) {
      solver.add(assumptionsAt(i));
      lemmasAt_.push_back(0);
    }
    for (; lemmasAt_[i] < lemmas.size(); ++lemmasAt_[i])
      solver.add(at(lemmas[lemmasAt_[i]].formula, i));
  }
}

ir::Value Path::readable(ir::Value formula) {
  if (!flat.contents(formula).binder)
    return formula;
  ir::Value& name = names_[formula];
  if (!name)
    solver.add(flat.make(ir::Op::Implies, {name = flag(), formula}));
  return name;
}

SatResult Path::check(llvm::ArrayRef<ir::Value> assuming) {
  smt_.charge(tuning::unitsPerUnrolledValue * (flat.size() - std::exchange(charged_, flat.size())));
  for (const ir::Value equation : takeEquations())
    solver.add(equation);
  return solver.check(assuming, allowance_);
}

} // namespace lusv::backend
