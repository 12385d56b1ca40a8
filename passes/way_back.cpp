#include "passes/way_back.h"

namespace lusv::passes {

ir::Trace Simplified::traceBack(const ir::Trace& trace) const {
  ir::Trace old = ir::zeroTrace(original, trace.inputs.size());
  old.functions = trace.functions;
  old.repeats = trace.repeats;
  for (const ir::Value input : system.inputs()) {
    const uint32_t position = original.index(back.variables.at(input));
    for (size_t step = 0; step < trace.inputs.size(); ++step)
      old.inputs[step][position] = trace.inputs[step][system.index(input)];
  }
  for (const ir::Value latch : system.latches())
    if (!system.init(latch))
      old.initial[original.index(back.variables.at(latch))] = trace.initial[system.index(latch)];
  return old;
}

ir::Proof Simplified::proofBack(const ir::Proof& proof) {
  ir::ValueMap images = back.variables;
  ir::Proof old;
  if (!back.facts.empty())
    old.push_back({original.all(back.facts)});
  for (ir::Claim claim : proof) {
    claim.formula = ir::translate(system, claim.formula, original, images);
    if (claim.distinct)
      for (ir::Value& term : *claim.distinct)
        term = ir::translate(system, term, original, images);
    old.push_back(std::move(claim));
  }
  return old;
}

} // namespace lusv::passes
