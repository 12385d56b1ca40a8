#include "backend/engines/slice.h"

#include "backend/engines/per_target.h"
#include "ir/cone.h"

namespace lusv::backend {

using ir::Op;
using ir::Value;

Slice::Slice(EvidenceStore& store, uint32_t target)
    : state(store.smt.z3()), next(store.smt.z3()), inputs(store.smt.z3()), init(store.smt.z3()),
      bad(store.smt.z3()), allowed(store.smt.z3()) {
  z3::context& context = store.smt.z3();
  ir::System& system = store.system();
  const Value reached = system.any(system.targets[target].cases);
  std::vector<Value> roots = ir::assumptionConditions(system);
  roots.push_back(reached);
  const std::vector<Value> cone = ir::fullCone(system, roots);
  // Lemmas come in the terms of the whole system.
  theories =
      Theories::of(system, roots)
          .withIntegers(store.smt.uses(Technique::Integers) && Theories::of(system).asIntegers);
  theories.functions = false;
  Encoder encode(context, system, theories);
  std::vector<Value> initial;
  for (const Value value : cone) {
    if (system.op(value) == Op::Apply)
      encode.bind(value, freshConstant(encodeType(context, system.type(value))));
    if (system.op(value) == Op::Apply || system.op(value) == Op::Input)
      inputs.push_back(encode(value));
    if (system.op(value) == Op::Latch)
      latches.push_back(value);
  }
  for (const Value latch : latches) {
    state.push_back(encode(latch));
    next.push_back(encode(system.next(latch)));
    if (system.init(latch))
      initial.push_back(system.make(Op::Eq, {latch, system.init(latch)}));
  }
  roots.pop_back();
  llvm::append_range(roots, lemmasWithin(store, cone));
  init = encode(system.all(initial));
  bad = encode(reached);
  allowed = encode(system.all(roots));
  for (const z3::expr& range : encode.takeRanges())
    allowed = allowed && range;
}

Value Slice::decode(const z3::expr& formula, ir::System& system) const {
  Decoder decoder(system);
  for (const auto [i, latch] : llvm::enumerate(latches))
    decoder.bind(state[i], latch);
  return decoder(formula);
}

} // namespace lusv::backend
