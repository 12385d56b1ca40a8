// `[r]a & [r]b` becomes `[r](a & b)`, and `<r>a | <r>b` becomes `<r>(a | b)`, at every depth. A
// box whose negation occurs too stays whole: a SAT solver sees that the two clash, and after
// merging only a search of the next worlds would.
#include "ir/tuning.h"
#include "passes/folder.h"
#include "passes/passes.h"
#include "passes/rebuild.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>

namespace lusv::passes {
namespace {

using ir::Op;
using ir::Value;

/// By value id, whether it is a box or diamond whose negation occurs. Formulas are compared by a
/// hash of their negation normal form; a collision costs only a merge.
std::vector<bool> opposedValues(const ir::System& system) {
  using Hashes = std::pair<size_t, size_t>; // Of a formula, and of its negation.
  std::vector<Hashes> hashes;
  std::vector<size_t> modal;
  for (uint32_t id = 0; id < system.size(); ++id) {
    const Op op = system.op({id});
    Hashes parts;
    for (const Value operand : system.operands({id}))
      parts = {parts.first + hashes[operand.id].first, parts.second + hashes[operand.id].second};
    const bool isDual = op == Op::Or || op == Op::Diamond;
    const uint64_t kind = ir::isModal(op)                 ? uint64_t{system.index({id})} + 1
                          : op == Op::And || op == Op::Or ? 0
                                                          : ~uint64_t{id};
    hashes.push_back(op == Op::Not ? Hashes(parts.second, parts.first)
                                   : Hashes(llvm::hash_combine(kind, isDual, parts.first),
                                            llvm::hash_combine(kind, !isDual, parts.second)));
    if (ir::isModal(op))
      modal.push_back(hashes.back().first);
  }
  llvm::sort(modal);
  std::vector<bool> opposed(system.size());
  for (uint32_t id = 0; id < system.size(); ++id)
    opposed[id] = ir::isModal(system.op({id})) && llvm::binary_search(modal, hashes[id].second);
  return opposed;
}

/// `depth` bounds the recursion, and with it the copying of shared subformulas.
Value join(ir::System& system, Op op, llvm::ArrayRef<Value> operands, unsigned depth,
           const llvm::DenseSet<Value>& whole, uint64_t& merges) {
  const Op modality = op == Op::And ? Op::Box : Op::Diamond;
  Folder folder(system);
  llvm::SmallVector<Value> kept;
  llvm::SmallMapVector<uint32_t, llvm::SmallVector<Value>, 2> byRelation;
  for (const Value operand : operands) {
    if (system.op(operand) == modality && depth > 0 && !whole.contains(operand))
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
    const Value body =
        bodies.size() == 1 ? bodies[0] : join(system, op, parts, depth - 1, whole, merges);
    kept.push_back(folder.make(modality, body, {.index = relation}));
  }
  return op == Op::And ? folder.all(kept) : folder.any(kept);
}

} // namespace

PassResult mergeBoxes(ir::System& old, Statistics& statistics) {
  uint64_t& merges = statistics["merged"];
  const std::vector<bool> opposed = opposedValues(old);
  llvm::DenseSet<Value> whole;
  Plan plan;
  plan.make = [&](ir::System& to, Value value, llvm::ArrayRef<Value> operands) {
    const Op op = old.op(value);
    if (op == Op::And || op == Op::Or)
      return join(to, op, operands, tuning::mergeBoxesDeepest, whole, merges);
    const Value made = Folder(to).make(op, operands, old.parameter(value));
    if (value.id < opposed.size() && opposed[value.id])
      whole.insert(made);
    return made;
  };
  return rebuild(old, plan);
}

} // namespace lusv::passes
