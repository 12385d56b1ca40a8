// Splits a property that is a conjunction, also under a guard, into one case of its target for each
// conjunct. Engines then prove the easy ones first, and use them for the rest.
#include "ir/tuning.h"
#include "passes/folder.h"
#include "passes/passes.h"
#include "passes/rebuild.h"

#include <llvm/ADT/SetVector.h>

namespace lusv::passes {
namespace {

using ir::Op;
using ir::Value;

class Splitter {
public:
  explicit Splitter(ir::System& system) : system_(system), folder_(system) {}

  llvm::SmallVector<Value, 1> split(llvm::ArrayRef<Value> cases) {
    llvm::SetVector<Value> done;
    std::vector<Value> open(cases.rbegin(), cases.rend());
    for (size_t budget = tuning::splitMostCases; !open.empty();) {
      const Value value = open.back();
      open.pop_back();
      const std::vector<Value> parts = ways(value);
      if (parts.empty() || parts.size() > budget) {
        done.insert(value);
        continue;
      }
      budget -= parts.size();
      open.insert(open.end(), parts.rbegin(), parts.rend());
    }
    return {done.begin(), done.end()};
  }

private:
  /// The parts of a conjunction or disjunction, looking through one negation.
  std::vector<Value> parts(Value value, Op junction) {
    if (system_.op(value) == junction)
      return system_.operands(value);
    std::vector<Value> negated;
    if (system_.op(value) == Op::Not &&
        system_.op(system_.operand(value, 0)) == (junction == Op::Or ? Op::And : Op::Or))
      for (const Value operand : system_.operands(system_.operand(value, 0)))
        negated.push_back(folder_.negate(operand));
    return negated;
  }

  /// Values whose disjunction is this one, or none. A conjunction is distributed only over its last
  /// disjunction, which is where an implication has its conclusion.
  std::vector<Value> ways(Value value) {
    std::vector<Value> guards = parts(value, Op::And);
    if (guards.empty())
      return parts(value, Op::Or);
    for (Value& guard : llvm::reverse(guards)) {
      std::vector<Value> result = parts(guard, Op::Or);
      for (Value& way : result) {
        guard = way;
        way = folder_.all(guards);
      }
      if (!result.empty())
        return result;
    }
    return {};
  }

  ir::System& system_;
  Folder folder_;
};

} // namespace

PassResult split(ir::System& old, Statistics& statistics) {
  PassResult result = rebuild(old, {});
  for (ir::Target& target : result.system.targets) {
    target.cases = Splitter(result.system).split(target.cases);
    statistics["cases"] += target.cases.size();
  }
  return result;
}

} // namespace lusv::passes
