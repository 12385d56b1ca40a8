// Keeps the cone of influence of the targets and of every assumption: an assumption that no target
// depends on can still end every run.
#include "passes/passes.h"
#include "passes/rebuild.h"

namespace lusv::passes {

PassResult cone(ir::System& old, Statistics& statistics) {
  PassResult result = rebuild(old, {.slice = true});
  statistics["inputs"] += old.inputs().size() - result.system.inputs().size();
  statistics["latches"] += old.latches().size() - result.system.latches().size();
  return result;
}

} // namespace lusv::passes
