// Finds constant and equivalent latches. It supposes that every latch keeps its initial value, and
// splits the classes whose next values then fold to different terms, until none splits.
#include "ir/cone.h"
#include "ir/tuning.h"
#include "passes/folder.h"
#include "passes/passes.h"
#include "passes/rebuild.h"

namespace lusv::passes {
namespace {

using ir::Op;
using ir::Value;

/// Refines `leaders`, which maps a latch to its constant or to the first latch of its class.
/// Returns whether anything changed.
bool refine(const ir::System& old, llvm::ArrayRef<Value> cone, ir::ValueMap& leaders) {
  ir::System scratch;
  for (const ir::Function& function : old.functions())
    scratch.addFunction(function);
  Folder folder(scratch);
  std::vector<Value> images(old.size());
  const auto image = [&](Value value) {
    return old.constant(value) ? scratch.makeConstant(*old.constant(value)) : images[value.id];
  };
  llvm::SmallVector<Value> operands;
  for (const Value value : cone) {
    const Op op = old.op(value);
    operands.clear();
    llvm::append_range(operands, llvm::map_range(old.operands(value), image));
    if (const Value leader = leaders.lookup(value); leader && leader != value)
      images[value.id] = image(leader);
    else if (isVariable(op))
      images[value.id] = scratch.addInput(old.type(value), {std::to_string(value.id)});
    else if (op != Op::Const)
      images[value.id] =
          op == Op::Wire ? operands[0] : folder.make(op, operands, old.parameter(value));
  }

  bool changed = false;
  llvm::DenseMap<std::pair<Value, Value>, Value> classes;
  for (const Value latch : old.latches()) {
    if (!old.init(latch))
      continue;
    Value& leader = leaders[latch];
    const Value next = image(old.next(latch));
    if (old.constant(leader) && next == image(leader))
      continue;
    const Value refined = classes.try_emplace({leader, next}, latch).first->second;
    changed |= std::exchange(leader, refined) != refined;
  }
  return changed;
}

} // namespace

PassResult mergeLatches(ir::System& old, Statistics& statistics) {
  // A chain of n delays needs n rounds, so the work is capped, and then nothing is merged.
  ir::ValueMap leaders;
  std::vector<Value> roots(old.latches());
  for (const Value latch : old.latches()) {
    roots.push_back(old.next(latch));
    if (old.init(latch))
      leaders[latch] = old.init(latch);
  }
  const std::vector<Value> cone = ir::stepCone(old, roots);
  for (size_t work = 0; refine(old, cone, leaders); work += cone.size())
    if (work > tuning::latchesMostWork)
      return rebuild(old, {});

  Plan plan;
  std::vector<Value> facts;
  for (const Value latch : old.latches()) {
    const Value leader = leaders.lookup(latch);
    if (!leader || leader == latch)
      continue;
    plan.replace[latch] = leader;
    facts.push_back(old.make(Op::Eq, {latch, leader}));
    ++statistics[old.constant(leader) ? "constant" : "equivalent"];
  }
  PassResult result = rebuild(old, plan);
  result.back.facts = std::move(facts);
  return result;
}

} // namespace lusv::passes
