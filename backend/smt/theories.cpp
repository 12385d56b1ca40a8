#include "backend/smt/theories.h"

#include "ir/cone.h"
#include "ir/tuning.h"

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

bool isLinear(const ir::System& system, Value value) {
  const Op op = system.op(value);
  if (op != Op::Mul && op != Op::Div && op != Op::Mod)
    return true;
  return system.constant(system.operand(value, 1)) ||
         (op == Op::Mul && system.constant(system.operand(value, 0)));
}

/// Whether Wrapping takes this operation on bit-vectors.
bool isAdditive(const ir::System& system, Value value) {
  const Op op = system.op(value);
  if (op == Op::SDiv || op == Op::SRem || op == Op::UDiv || op == Op::URem) {
    const ir::Scalar* divisor = system.constant(system.operand(value, 1));
    return divisor && divisor->bits().isStrictlyPositive();
  }
  if (op == Op::Extract)
    return system.index(value) == 0;
  return op != Op::Apply && op != Op::ToBv && op != Op::ToFloat &&
         (op < Op::BitNot || op > Op::Concat) && isLinear(system, value);
}

} // namespace

Theories Theories::of(const ir::System& system, llvm::ArrayRef<Value> roots) {
  Theories found;
  bool additive = true;
  std::vector<Value> cone = ir::fullCone(system, roots);
  found.definitions = llvm::any_of(cone, [&](Value each) { return system.isRecursiveCall(each); });
  if (found.definitions)
    llvm::append_range(cone, ir::stepCone(system, ir::definitions(system)));
  for (const Value value : cone) {
    const ir::Type type = system.type(value);
    found.arrays |= type.has(ir::Type::Array);
    found.datatypes |= type.has(ir::Type::Data) || type.has(ir::Type::Sort);
    found.merges |= system.op(value) == Op::Merge;
    found.binders |= isBinder(system.op(value));
    found.arithmetic |= type.isExact();
    found.bitVectors |= type.isBitVec();
    found.floats |= type.has(ir::Type::Float);
    found.functions |= system.op(value) == Op::Apply;
    found.nonlinear |= type.isExact() && !isLinear(system, value);
    found.asIntegers |= type.isBitVec() && type.width > tuning::widestBlastedWord;
    if (type.isBitVec() || llvm::any_of(system.operands(value),
                                        [&](Value each) { return system.type(each).isBitVec(); }))
      additive &= isAdditive(system, value);
  }
  return found.withIntegers(additive && !found.isStructured());
}

bool Theories::isHard(const ir::System& system, Value value) {
  return isBinder(system.op(value)) || system.isRecursiveCall(value) ||
         system.type(value).isFloat() || !isLinear(system, value);
}

Theories Theories::of(const ir::System& system) {
  std::vector<Value> roots = ir::verdictRoots(system);
  llvm::append_range(roots, system.latches());
  llvm::append_range(roots, system.inputs());
  return of(system, roots);
}

} // namespace lusv::backend
