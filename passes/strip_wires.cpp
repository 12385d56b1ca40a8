// Replaces each wire by its value, so that equal terms under different names become one.
#include "passes/passes.h"
#include "passes/rebuild.h"

namespace lusv::passes {

PassResult stripWires(ir::System& old, Statistics& statistics) {
  Plan plan;
  for (const ir::Value wire : old.wires())
    plan.replace[wire] = old.operand(wire, 0);
  statistics["wires"] += plan.replace.size();
  return rebuild(old, plan);
}

} // namespace lusv::passes
