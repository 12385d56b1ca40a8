#include "backend/smt/substitute.h"

#include "ir/cone.h"
#include "passes/folder.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lusv::backend {

using ir::Value;

Value substitute(ir::System& system, Value term, ir::ValueMap& images) {
  for (const Value value : ir::stepCone(system, term)) {
    if (images.contains(value))
      continue;
    const ir::Op op = system.op(value);
    const auto operands =
        llvm::map_to_vector(system.operands(value), [&](Value each) { return images.at(each); });
    images[value] = operands.empty() ? value
                    : op == ir::Op::Wire
                        ? operands[0]
                        : passes::Folder(system).make(op, operands, system.parameter(value));
  }
  return images.at(term);
}

} // namespace lusv::backend
