#include "ir/cone.h"

#include <llvm/ADT/BitVector.h>

namespace lusv::ir {
namespace {

std::vector<Value> cone(const System& system, llvm::ArrayRef<Value> roots, bool throughLatches) {
  llvm::BitVector seen(system.size());
  std::vector<Value> values;
  const auto visit = [&](Value value) {
    if (value && !seen.test(value.id)) {
      seen.set(value.id);
      values.push_back(value);
    }
  };
  llvm::for_each(roots, visit);
  for (size_t done = 0; done < values.size();) {
    const Value value = values[done++];
    llvm::for_each(system.operands(value), visit);
    if (throughLatches && system.op(value) == Op::Latch) {
      visit(system.init(value));
      visit(system.next(value));
    }
  }
  values.clear();
  for (const uint32_t id : seen.set_bits())
    values.push_back({id});
  return values;
}

} // namespace

std::vector<Value> stepCone(const System& system, llvm::ArrayRef<Value> roots) {
  return cone(system, roots, false);
}

std::vector<Value> fullCone(const System& system, llvm::ArrayRef<Value> roots) {
  return cone(system, roots, true);
}

std::vector<Value> assumptionConditions(const System& system) {
  std::vector<Value> conditions;
  conditions.reserve(system.assumptions.size());
  for (const Assumption& assumption : system.assumptions)
    conditions.push_back(assumption.condition);
  return conditions;
}

std::vector<Value> definitions(const System& system) {
  std::vector<Value> bodies;
  for (uint32_t function = 0; function < system.functions().size(); ++function)
    if (const Value body = system.definition(function))
      bodies.push_back(body);
  return bodies;
}

bool hasBindersOrRecursion(const System& system, llvm::ArrayRef<Value> values) {
  return llvm::any_of(values, [&](Value each) {
    return isBinder(system.op(each)) || system.isRecursiveCall(each);
  });
}

std::vector<bool> readsOnly(const System& system, llvm::ArrayRef<Value> values) {
  std::vector<bool> inside(system.size());
  for (const Value value : values)
    inside[value.id] = true;
  for (uint32_t id = 0; id < system.size(); ++id)
    if (!inside[id] && !isVariable(system.op({id})) && system.op({id}) != Op::Apply)
      inside[id] = llvm::all_of(system.operands({id}),
                                [&](Value operand) -> bool { return inside[operand.id]; });
  return inside;
}

std::vector<bool> modalValues(const System& system) {
  std::vector<bool> modal(system.size());
  for (uint32_t id = 0; id < system.size(); ++id)
    modal[id] =
        isModal(system.op({id})) ||
        llvm::any_of(system.operands({id}), [&](Value each) -> bool { return modal[each.id]; });
  return modal;
}

std::vector<Value> verdictRoots(const System& system) {
  std::vector<Value> roots = assumptionConditions(system);
  for (const Target& target : system.targets)
    llvm::append_range(roots, target.cases);
  return roots;
}

} // namespace lusv::ir
