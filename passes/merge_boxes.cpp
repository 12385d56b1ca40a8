// `[r]a & [r]b` becomes `[r](a & b)`, and `<r>a | <r>b` becomes `<r>(a | b)`, at every depth.
#include "passes/folder.h"
#include "passes/passes.h"
#include "passes/rebuild.h"

#include <llvm/ADT/MapVector.h>

namespace lusv::passes {
namespace {

using ir::Op;
using ir::Value;

/// `depth` bounds the recursion, and with it the copying of shared subformulas.
Value join(ir::System& system, Op op, llvm::ArrayRef<Value> operands, unsigned depth,
           uint64_t& merges) {
  const Op modality = op == Op::And ? Op::Box : Op::Diamond;
  Folder folder(system);
  llvm::SmallVector<Value> kept;
  llvm::SmallMapVector<uint32_t, llvm::SmallVector<Value>, 2> byRelation;
  for (const Value operand : operands) {
    if (system.op(operand) == modality && depth > 0)
      byRelation[system.index(operand)].push_back(system.operand(operand, 0));
    else
      kept.push_back(operand);
  }
  for (const auto& [relation, bodies] : byRelation) {
    llvm::SmallVector<Value> parts;
    for (const Value body : bodies)
      llvm::append_range(parts,
                         system.op(body) == op ? system.operands(body) : llvm::ArrayRef(body));
    merges += bodies.size() - 1;
    const Value body = bodies.size() == 1 ? bodies[0] : join(system, op, parts, depth - 1, merges);
    kept.push_back(folder.make(modality, body, {.index = relation}));
  }
  return op == Op::And ? folder.all(kept) : folder.any(kept);
}

} // namespace

PassResult mergeBoxes(ir::System& old, Statistics& statistics) {
  constexpr unsigned deepest = 200;
  uint64_t& merges = statistics["merged"];
  Plan plan;
  plan.make = [&](ir::System& to, Value value, llvm::ArrayRef<Value> operands) {
    const Op op = old.op(value);
    return op == Op::And || op == Op::Or ? join(to, op, operands, deepest, merges)
                                         : Folder(to).make(op, operands, old.parameter(value));
  };
  return rebuild(old, plan);
}

} // namespace lusv::passes
