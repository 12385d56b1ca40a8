// Rebuilds every operation through the folder, and drops assumptions that turn out true.
#include "passes/folder.h"
#include "passes/passes.h"
#include "passes/rebuild.h"

namespace lusv::passes {

PassResult fold(ir::System& old, Statistics& statistics) {
  Plan plan;
  plan.make = [&](ir::System& to, ir::Value value, llvm::ArrayRef<ir::Value> operands) {
    return Folder(to, &statistics).make(old.op(value), operands, old.parameter(value));
  };
  PassResult result = rebuild(old, plan);
  const ir::Value truth = result.system.boolean(true);
  llvm::erase_if(result.system.assumptions,
                 [&](const ir::Assumption& assumption) { return assumption.condition == truth; });
  return result;
}

} // namespace lusv::passes
