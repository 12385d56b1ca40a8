#include "backend/lookahead/eliminate.h"

#include "backend/smt/exists.h"
#include "backend/smt/substitute.h"
#include "ir/cone.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

Elimination eliminateInputs(Smt& smt, ir::System& system, Value body) {
  std::vector<Value> inputs;
  ir::ValueMap latches;
  for (const Value value : ir::stepCone(system, body)) {
    if (system.op(value) == Op::Input)
      inputs.push_back(value);
    if (system.op(value) == Op::Latch)
      latches[value] = value;
  }
  const Value simple = substitute(system, body, ir::ValueMap());
  Exists exists(smt, system, inputs, simple, Theories::of(system, simple), Exists::Instances);
  for (SatResult answer = SatResult::Sat; answer != SatResult::Unsat;) {
    Allowance unlimited(UINT32_MAX);
    answer = exists.advance(unlimited);
    if (answer != SatResult::Sat && answer != SatResult::Unsat)
      throw std::runtime_error("the solver cannot decide whether some next step exists");
  }

  // The check takes the body's own instances, which nothing has folded.
  std::vector<Value> instances, checks;
  for (const auto& [instance, witnesses] : exists.disjuncts()) {
    ir::ValueMap images = latches;
    images.insert_range(witnesses);
    instances.push_back(instance);
    checks.push_back(
        system.make(Op::Implies, {instance, ir::translate(system, body, system, images)}));
  }
  const Value formula = exists.disjunction();
  checks.push_back(system.make(Op::Implies, {body, formula}));
  checks.push_back(system.make(Op::Implies, {formula, system.any(instances)}));
  return {formula, system.all(checks)};
}

} // namespace lusv::backend
