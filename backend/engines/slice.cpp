#include "backend/engines/slice.h"

#include "backend/engines/per_target.h"
#include "ir/cone.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

SafetyProblem sliceFor(EvidenceStore& store, uint32_t target) {
  ir::System& system = store.system();
  SafetyProblem slice;
  slice.bad = system.any(system.targets[target].cases);
  std::vector<Value> roots = ir::assumptionConditions(system);
  roots.push_back(slice.bad);
  const std::vector<Value> cone = ir::fullCone(system, roots);
  // Lemmas come in the terms of the whole system.
  slice.theories =
      Theories::of(system, roots)
          .withIntegers(store.smt.uses(Technique::Integers) && Theories::of(system).asIntegers);
  slice.theories.functions = false;
  std::vector<Value> initial;
  for (const Value value : cone) {
    if (system.op(value) == Op::Apply || system.op(value) == Op::Input)
      slice.inputs.push_back(value);
    if (system.op(value) != Op::Latch)
      continue;
    slice.latches.push_back(value);
    if (system.init(value))
      initial.push_back(system.make(Op::Eq, {value, system.init(value)}));
  }
  roots.pop_back();
  llvm::append_range(roots, lemmasWithin(store, cone));
  slice.init = system.all(initial);
  slice.allowed = system.all(roots);
  return slice;
}

} // namespace lusv::backend
