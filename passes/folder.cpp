#include "passes/folder.h"

#include "ir/binders.h"
#include "ir/semantics.h"
#include "ir/tuning.h"

namespace lusv::passes {

using ir::Op;
using ir::Scalar;
using ir::Value;

Value Folder::fired(llvm::StringRef rule, Value result) {
  if (statistics_)
    ++(*statistics_)[rule.str()];
  return result;
}

bool Folder::is(Value value, long number) const {
  const Scalar* constant = system_.constant(value);
  return constant && *constant == Scalar::ofInteger(constant->type(), number);
}

Value Folder::make(Op op, llvm::ArrayRef<Value> operands, ir::Parameter parameter) {
  const auto isConstant = [&](Value value) { return system_.constant(value) != nullptr; };
  if (ir::isComputable(op) && llvm::all_of(operands, isConstant)) {
    llvm::SmallVector<Scalar, 3> values;
    for (const Value operand : operands)
      values.push_back(*system_.constant(operand));
    return fired("constant", system_.makeConstant(ir::compute(op, values, parameter)));
  }
  if (op == Op::And || op == Op::Or)
    return junction(op, operands);
  llvm::SmallVector<Value, 3> ordered(operands);
  // One order for both spellings, with a constant last.
  if (info(op).commutative &&
      std::pair(isConstant(ordered[1]), ordered[1]) < std::pair(isConstant(ordered[0]), ordered[0]))
    std::swap(ordered[0], ordered[1]);
  if (op != Op::Apply)
    if (const Value simpler =
            op >= Op::Select ? structured(op, ordered, parameter) : rewrite(op, ordered))
      return simpler;
  return system_.make(op, ordered, parameter);
}

Value Folder::rewrite(Op op, llvm::ArrayRef<Value> operands) {
  const Value a = operands.front();
  const Value b = operands.back();
  switch (op) {
  case Op::Not:
  case Op::Neg:
  case Op::BitNot:
    return system_.op(a) == op ? fired("double-negation", system_.operand(a, 0)) : Value();
  case Op::Implies: return fired("implies", any({negate(a), b}));
  case Op::Xor: return fired("xor", negate(make(Op::Eq, {a, b})));
  case Op::Box: return is(a, 1) ? fired("box-true", a) : Value();
  case Op::Diamond: return is(a, 0) ? fired("diamond-false", a) : Value();
  case Op::Ite: return choice(a, operands[1], b);
  case Op::Eq: return equality(a, b);
  case Op::Lt:
  case Op::Le:
  case Op::SLt:
  case Op::SLe:
  case Op::ULt:
  case Op::ULe: return comparison(op, a, b);
  case Op::Floor:
    return system_.op(a) == Op::ToReal && system_.type(system_.operand(a, 0)).isInt()
               ? fired("floor-of-integer", system_.operand(a, 0))
               : Value();
  default: return system_.type(a).isFloat() ? Value() : arithmetic(op, a, b);
  }
}

Value Folder::structured(Op op, llvm::ArrayRef<Value> operands, ir::Parameter parameter) {
  if (op == Op::Select)
    return element(operands[0], operands[1]);
  if (isBinder(op) && system_.contents(operands[1]).loose == 0)
    return fired("unused-variable", op != Op::Lambda
                                        ? operands[1]
                                        : make(Op::Fill, operands[1],
                                               {ir::Type::array(system_.type(operands[0]),
                                                                system_.type(operands[1]))}));
  if ((op != Op::Is && op != Op::Field) || system_.op(operands[0]) != Op::Construct)
    return {};
  const uint32_t constructor = system_.index(operands[0]);
  if (op == Op::Is)
    return fired("constructed", system_.boolean(constructor == parameter.index));
  const auto at = system_.type(operands[0]).datatype().locate(parameter.index);
  return at && at->first == constructor
             ? fired("constructed", system_.operand(operands[0], at->second))
             : Value();
}

Value Folder::element(Value array, Value index) {
  const Op op = system_.op(array);
  if (const Scalar* constant = system_.constant(array); constant && constant->parts().size() == 1)
    return fired("filled", system_.makeConstant(constant->parts()[0]));
  if (op == Op::Fill)
    return fired("filled", system_.operand(array, 0));
  if (op == Op::Store && system_.operand(array, 1) == index)
    return fired("read-of-write", system_.operand(array, 2));
  return system_.contents(array).binder ? ir::readThrough(system_, array, index, *this) : Value();
}

Value Folder::junction(Op op, llvm::ArrayRef<Value> operands) {
  // Flattening a long chain link by link would copy it again and again.
  const bool decisive = op == Op::Or;
  llvm::SmallVector<Value, 8> kept;
  for (const Value operand : operands) {
    const Scalar* constant = system_.constant(operand);
    if (constant && constant->asBool() == decisive)
      return fired("decisive-operand", operand);
    if (constant)
      fired("neutral-operand", {});
    else if (system_.op(operand) == op &&
             kept.size() + system_.operands(operand).size() < tuning::foldWidestJunction)
      llvm::append_range(kept, system_.operands(fired("flatten", operand)));
    else
      kept.push_back(operand);
  }
  llvm::sort(kept);
  kept.erase(llvm::unique(kept), kept.end());
  for (const Value value : kept)
    if (system_.op(value) == Op::Not && llvm::binary_search(kept, system_.operand(value, 0)))
      return fired("complement", system_.boolean(decisive));
  return decisive ? system_.any(kept) : system_.all(kept);
}

Value Folder::choice(Value condition, Value yes, Value no) {
  if (system_.constant(condition))
    return fired("ite-decided", is(condition, 1) ? yes : no);
  if (yes == no)
    return fired("ite-same", yes);
  if (system_.op(condition) == Op::Not)
    return fired("ite-not", make(Op::Ite, {system_.operand(condition, 0), no, yes}));
  const auto asksAgain = [&](Value branch) {
    return system_.op(branch) == Op::Ite && system_.operand(branch, 0) == condition;
  };
  if (asksAgain(yes))
    return fired("ite-nested", make(Op::Ite, {condition, system_.operand(yes, 1), no}));
  if (asksAgain(no))
    return fired("ite-nested", make(Op::Ite, {condition, yes, system_.operand(no, 2)}));
  if (!system_.type(yes).isBool())
    return {};
  if (is(yes, 1) || yes == condition)
    return fired("ite-boolean", any({condition, no}));
  if (is(no, 0) || no == condition)
    return fired("ite-boolean", all({condition, yes}));
  if (is(yes, 0))
    return fired("ite-boolean", all({negate(condition), no}));
  if (is(no, 1))
    return fired("ite-boolean", any({negate(condition), yes}));
  return {};
}

Value Folder::equality(Value a, Value b) {
  if (a == b)
    return fired("eq-same", system_.boolean(true));
  if (system_.type(a).isBool()) {
    if (system_.constant(b))
      return fired("eq-boolean", is(b, 1) ? a : negate(a));
    if (system_.op(b) == Op::Not)
      std::swap(a, b);
    return system_.op(a) == Op::Not
               ? fired("eq-not", negate(make(Op::Eq, {system_.operand(a, 0), b})))
               : Value();
  }
  if (system_.constant(b) && system_.op(a) == Op::Add && !system_.type(a).isFloat() &&
      system_.constant(system_.operand(a, 1)))
    return fired("eq-offset",
                 make(Op::Eq, {system_.operand(a, 0), make(Op::Sub, {b, system_.operand(a, 1)})}));
  return comparison(Op::Eq, a, b);
}

Value Folder::comparison(Op op, Value a, Value b) {
  if (a == b && !system_.type(a).isFloat())
    return fired("compare-same", system_.boolean(op == Op::Le || op == Op::SLe || op == Op::ULe));
  const auto picksConstant = [&](Value value) {
    return system_.op(value) == Op::Ite && system_.constant(system_.operand(value, 1)) &&
           system_.constant(system_.operand(value, 2));
  };
  const bool left = picksConstant(a) && system_.constant(b);
  if (!left && !(picksConstant(b) && system_.constant(a)))
    return {};
  const llvm::ArrayRef<Value> ite = system_.operands(left ? a : b);
  const auto compare = [&](Value branch) {
    return make(op, {left ? branch : a, left ? b : branch});
  };
  return fired("compare-choice", make(Op::Ite, {ite[0], compare(ite[1]), compare(ite[2])}));
}

/// These are laws of rings, so they survive wrapping, but not rounding.
Value Folder::arithmetic(Op op, Value a, Value b) {
  const ir::Type type = system_.type(a);
  const bool constant = system_.constant(b) != nullptr;
  if ((op == Op::Add && is(b, 0)) || ((op == Op::Mul || op == Op::Div) && is(b, 1)))
    return fired("identity", a);
  if (op == Op::Mul && is(b, 0))
    return fired("times-zero", b);
  if (op == Op::Sub && a == b)
    return fired("minus-itself", system_.makeConstant(Scalar::zero(type)));
  if (op == Op::Sub && constant)
    return fired("minus-constant", make(Op::Add, {a, make(Op::Neg, b)}));
  if ((op == Op::Add || op == Op::Mul) && constant && system_.op(a) == op &&
      system_.constant(system_.operand(a, 1)))
    return fired("reassociate",
                 make(op, {system_.operand(a, 0), make(op, {system_.operand(a, 1), b})}));
  if (op == Op::Div && type.isReal() && constant) {
    const Value one = system_.makeConstant(Scalar::ofInteger(type, 1));
    return fired("reciprocal", make(Op::Mul, {a, make(Op::Div, {one, b})}));
  }
  return {};
}

} // namespace lusv::passes
