// Turns `c -> pre x` into a latch that starts at c. A latch that nothing reads at the first step
// may start anywhere, so the new latch stands for `ite first, c, old latch`. An arrow that
// nothing reads at the first step goes, and with it the unknown of an unguarded `pre`.
#include "ir/cone.h"
#include "passes/passes.h"
#include "passes/rebuild.h"

#include <llvm/ADT/BitVector.h>

namespace lusv::passes {
namespace {

using ir::Op;
using ir::Value;

/// A latch that is true at the first step and never again.
Value findFirst(ir::System& system) {
  const Value yes = system.boolean(true);
  const Value no = system.boolean(false);
  for (const Value latch : system.latches())
    if (system.init(latch) == yes && system.next(latch) == no)
      return latch;
  return {};
}

bool isArrow(const ir::System& system, Value value, Value first) {
  return system.op(value) == Op::Ite && system.operand(value, 0) == first;
}

llvm::BitVector readAtFirstStep(const ir::System& system, Value first) {
  llvm::BitVector read(system.size());
  for (const Value root : ir::verdictRoots(system))
    read.set(root.id);
  for (const Value latch : system.latches())
    read.set(system.next(latch).id);
  for (uint32_t id = system.size(); id-- > 0;)
    if (read[id])
      for (const Value operand : system.operands({id}).drop_back(isArrow(system, {id}, first)))
        read.set(operand.id);
  return read;
}

struct Match {
  Value latch, init;
};

/// A latch and an initial value under which `later` equals `atFirst` at the first step.
Match match(ir::System& system, Value atFirst, Value later) {
  const Op op = system.op(later);
  if (op == Op::Latch && system.constant(atFirst))
    return {later, atFirst};
  if ((op == Op::And || op == Op::Or) && system.operands(later).size() == 2)
    for (const unsigned i : {0, 1})
      if (system.operand(later, i) == atFirst &&
          system.op(system.operand(later, 1 - i)) == Op::Latch)
        return {system.operand(later, 1 - i), system.boolean(op == Op::And)};
  return {};
}

} // namespace

PassResult firstStep(ir::System& old, Statistics& statistics) {
  Plan plan;
  if (const Value first = findFirst(old)) {
    const llvm::BitVector read = readAtFirstStep(old, first);
    for (uint32_t id = 0; id < read.size(); ++id) {
      if (!isArrow(old, {id}, first))
        continue;
      const Value later = old.operand({id}, 2);
      if (!read[id]) {
        plan.replace[{id}] = later;
        continue;
      }
      const auto [latch, init] = match(old, old.operand({id}, 1), later);
      if (!latch || read[latch.id])
        continue;
      const auto entry =
          plan.restart.try_emplace(latch, init, old.make(Op::Ite, {first, init, latch})).first;
      if (entry->second.first == init)
        plan.replace[{id}] = later;
    }
  }
  statistics["guards"] += plan.replace.size();
  return rebuild(old, plan);
}

} // namespace lusv::passes
