// Negation normal form: only `and`, `or`, `box` and `diamond`, over atoms and their negations. A
// junction takes in the operands of a like junction that nothing else uses.
#include "ir/cone.h"
#include "passes/folder.h"
#include "passes/passes.h"
#include "passes/rebuild.h"

namespace lusv::passes {
namespace {

using ir::Op;
using ir::Value;

/// An old value, or its negation.
struct Signed {
  Value value;
  bool isNegated;
};

class Normaliser {
public:
  Normaliser(const ir::System& old, Statistics& statistics)
      : old_(old), statistics_(statistics), uses_(old.size()), wanted_(old.size()),
        forms_(old.size()) {
    std::vector<Value> roots = ir::verdictRoots(old);
    for (const Value latch : old.latches())
      roots.push_back(old.next(latch));
    llvm::append_range(roots, old.wires());
    const std::vector<Value> cone = ir::stepCone(old, roots);
    for (const Value root : roots) {
      uses_[root.id] = 2;
      want({root, false});
    }
    for (const Value value : cone)
      for (const Value operand : old.operands(value))
        ++uses_[operand.id];
    for (const Value value : llvm::reverse(cone))
      for (const bool isNegated : {false, true})
        if (wanted_[value.id][isNegated])
          for (const Signed part : parts({value, isNegated}))
            want(part);
  }

  /// Called for each old operation, operands first. Gives its positive form if that is wanted.
  Value make(ir::System& to, Value value, llvm::ArrayRef<Value> images) {
    for (const auto [operand, image] : llvm::zip(old_.operands(value), images))
      if (old_.op(operand) < Op::Apply)
        forms_[operand.id][0] = image;
    for (const bool isNegated : {false, true})
      if (wanted_[value.id][isNegated] && (!isNegated || isConnective(value)))
        forms_[value.id][isNegated] = build(to, {value, isNegated});
    return forms_[value.id][0];
  }

private:
  bool isConnective(Value value) const {
    const Op op = old_.op(value);
    return op >= Op::Not && op <= Op::Eq && old_.type(old_.operands(value).back()).isBool();
  }

  void want(Signed part) {
    wanted_[part.value.id][part.isNegated && isConnective(part.value)] = true;
  }

  std::optional<Op> junction(Signed part) const {
    const Op op = old_.op(part.value);
    if (op != Op::And && op != Op::Or && op != Op::Implies)
      return std::nullopt;
    return (op == Op::And) != part.isNegated ? Op::And : Op::Or;
  }

  llvm::SmallVector<Signed> direct(Signed whole) const {
    const Op op = old_.op(whole.value);
    llvm::SmallVector<Signed> result;
    for (const Value operand : old_.operands(whole.value)) {
      const bool flips = op == Op::Not || (op == Op::Implies && result.empty());
      if (!isConnective(whole.value))
        result.push_back({operand, false});
      else if (op < Op::Ite && op != Op::Xor)
        result.push_back({operand, whole.isNegated != flips});
      else
        result.append({{operand, false}, {operand, true}});
    }
    return result;
  }

  /// What the form is built from.
  llvm::SmallVector<Signed> parts(Signed whole) const {
    llvm::SmallVector<Signed> open = direct(whole);
    if (!junction(whole))
      return open;
    llvm::SmallVector<Signed> flat;
    while (!open.empty()) {
      const Signed part = open.pop_back_val();
      if (uses_[part.value.id] == 1 &&
          (old_.op(part.value) == Op::Not || junction(part) == junction(whole)))
        open.append(direct(part));
      else
        flat.push_back(part);
    }
    return flat;
  }

  Value build(ir::System& to, Signed whole) {
    Folder folder(to, &statistics_);
    llvm::SmallVector<Value> forms;
    for (const auto [value, isNegated] : parts(whole)) {
      const Value positive = forms_[value.id][0];
      forms.push_back(isNegated && !isConnective(value) ? folder.negate(positive)
                                                        : forms_[value.id][isNegated]);
    }
    const Op op = old_.op(whole.value);
    const ir::Parameter parameter = old_.parameter(whole.value);
    const auto pick = [&](Value test, Value negatedTest, Value yes, Value no) {
      return folder.all({folder.any({negatedTest, yes}), folder.any({test, no})});
    };
    if (!isConnective(whole.value))
      return to.make(op, forms, parameter);
    if (const std::optional<Op> joint = junction(whole))
      return *joint == Op::And ? folder.all(forms) : folder.any(forms);
    if (isModal(op))
      return folder.make((op == Op::Box) != whole.isNegated ? Op::Box : Op::Diamond, forms,
                         parameter);
    if (op == Op::Ite)
      return pick(forms[0], forms[1], forms[2 + whole.isNegated], forms[4 + whole.isNegated]);
    const bool differ = (op == Op::Xor) != whole.isNegated;
    return op == Op::Not ? forms[0]
                         : pick(forms[0], forms[1], forms[2 + differ], forms[3 - differ]);
  }

  const ir::System& old_;
  Statistics& statistics_;
  std::vector<uint32_t> uses_;
  std::vector<std::array<bool, 2>> wanted_;
  std::vector<std::array<Value, 2>> forms_; ///< Positive and negated.
};

} // namespace

PassResult negationNormalForm(ir::System& old, Statistics& statistics) {
  Normaliser normaliser(old, statistics);
  Plan plan;
  plan.make = [&](ir::System& to, Value value, llvm::ArrayRef<Value> operands) {
    return normaliser.make(to, value, operands);
  };
  return rebuild(old, plan);
}

} // namespace lusv::passes
