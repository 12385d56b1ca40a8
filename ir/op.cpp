#include "ir/op.h"

#include <llvm/ADT/Twine.h>

#include <array>

namespace lusv::ir {
namespace {

constexpr uint8_t B = 1 << Type::Bool, I = 1 << Type::Int, R = 1 << Type::Real,
                  V = 1 << Type::BitVec, F = 1 << Type::Float, any = UINT8_MAX;
constexpr uint8_t many = OpInfo::variadic;
using enum OpInfo::Result;

constexpr auto table = std::to_array<OpInfo>({
    {Op::Const, "const", 0, 0, Special},
    {Op::Input, "input", 0, 0, Special},
    {Op::Latch, "latch", 0, 0, Special},
    {Op::Wire, "wire", 1, any, Operand},
    {Op::Apply, "apply", many, any, Special, false, false, true},
    {Op::Not, "not", 1, B, Bool},
    {Op::And, "and", many, B, Bool, true},
    {Op::Or, "or", many, B, Bool, true},
    {Op::Xor, "xor", 2, B, Bool, true},
    {Op::Implies, "implies", 2, B, Bool},
    {Op::Box, "box", 1, B, Bool, false, false, true},
    {Op::Diamond, "diamond", 1, B, Bool, false, false, true},
    {Op::Ite, "ite", 3, any, Operand},
    {Op::Eq, "eq", 2, any, Bool, true},
    {Op::CanReach, "canreach", 2, B, Bool, false, false, true},
    {Op::Neg, "neg", 1, I | R | V | F, Operand},
    {Op::Add, "add", 2, I | R | V | F, Operand, true},
    {Op::Sub, "sub", 2, I | R | V | F, Operand},
    {Op::Mul, "mul", 2, I | R | V | F, Operand, true},
    {Op::Div, "div", 2, I | R | F, Operand},
    {Op::Mod, "mod", 2, I, Operand},
    {Op::Lt, "lt", 2, I | R | F, Bool},
    {Op::Le, "le", 2, I | R | F, Bool},
    {Op::FEq, "feq", 2, F, Bool, true},
    {Op::SDiv, "sdiv", 2, V, Operand},
    {Op::UDiv, "udiv", 2, V, Operand},
    {Op::SRem, "srem", 2, V, Operand},
    {Op::URem, "urem", 2, V, Operand},
    {Op::SLt, "slt", 2, V, Bool},
    {Op::SLe, "sle", 2, V, Bool},
    {Op::ULt, "ult", 2, V, Bool},
    {Op::ULe, "ule", 2, V, Bool},
    {Op::BitNot, "bitnot", 1, V, Operand},
    {Op::BitAnd, "bitand", 2, V, Operand, true},
    {Op::BitOr, "bitor", 2, V, Operand, true},
    {Op::BitXor, "bitxor", 2, V, Operand, true},
    {Op::Shl, "shl", 2, V, Operand},
    {Op::LShr, "lshr", 2, V, Operand},
    {Op::AShr, "ashr", 2, V, Operand},
    {Op::Concat, "concat", 2, V, Special},
    {Op::Extract, "extract", 1, V, Special, false, true, true},
    {Op::ZExt, "zext", 1, V, Special, false, true},
    {Op::SExt, "sext", 1, V, Special, false, true},
    {Op::ToReal, "toreal", 1, I | F, Real},
    {Op::Floor, "floor", 1, R, Int},
    {Op::SToInt, "stoint", 1, V, Int},
    {Op::UToInt, "utoint", 1, V, Int},
    {Op::ToBv, "tobv", 1, I, Special, false, true},
    {Op::ToFloat, "tofloat", 1, R | V | F, Special, false, true},
    {Op::Select, "select", 2, any, Special},
    {Op::Store, "store", 3, any, Special},
    {Op::Fill, "fill", 1, any, Special, false, true},
    {Op::Merge, "merge", 3, any, Special},
    {Op::Construct, "construct", many, any, Special, false, true, true},
    {Op::Is, "is", 1, any, Special, false, false, true},
    {Op::Field, "field", 1, any, Special, false, false, true},
    {Op::Bound, "variable", 0, 0, Special, false, true, true},
    {Op::Hole, "hole", 0, 0, Special, false, true, true},
    {Op::Forall, "all", 2, any, Special},
    {Op::Exists, "some", 2, any, Special},
    {Op::Lambda, "lambda", 2, any, Special},
});

constexpr bool tableFollowsEnum() {
  for (size_t i = 0; i < table.size(); ++i)
    if (static_cast<size_t>(table[i].op) != i)
      return false;
  return table.back().op == Op::Lambda;
}
static_assert(tableFollowsEnum());

llvm::Error broken(Op op, const llvm::Twine& rule) {
  return llvm::createStringError("'" + info(op).name + "' " + rule);
}

llvm::Expected<Type> specialResult(Op op, llvm::ArrayRef<Type> operands, Parameter parameter) {
  const unsigned width = operands[0].width;
  const Type result = op == Op::Concat ? Type::bitVec(width + operands[1].width) : parameter.type;
  const Type::Kind kind = op == Op::ToFloat ? Type::Float : Type::BitVec;
  if (result.kind != kind || !result.isSupported())
    return broken(op, "cannot give " + toString(result));
  if (op == Op::Extract && uint64_t{parameter.index} + result.width > width)
    return broken(op, "reads past the last bit of " + toString(operands[0]));
  if ((op == Op::ZExt || op == Op::SExt) && result.width < width)
    return broken(op, "cannot narrow " + toString(operands[0]) + " to " + toString(result));
  return result;
}

/// The operands' types and then the result's, for an operation from `Select` on. Empty if its first
/// operand or its parameter cannot be right.
std::vector<Type> signature(Op op, llvm::ArrayRef<Type> operands, Parameter parameter) {
  const Type a = info(op).statesType ? parameter.type : operands.front();
  if ((op <= Op::Merge && !a.isArray()) || (op >= Op::Construct && op <= Op::Field && !a.isData()))
    return {};
  std::vector<Type> types;
  switch (op) {
  case Op::Select: return {a, a.index(), a.element()};
  case Op::Store: return {a, a.index(), a.element(), a};
  case Op::Fill: return {a.element(), a};
  case Op::Merge:
    types.resize(4, Type::array(a.index(), operands[1].isArray() ? operands[1].element() : a));
    types[0] = Type::array(a.index(), Type::boolean());
    return types;
  case Op::Construct:
  case Op::Is:
    if (parameter.index >= a.datatype().constructors.size())
      return {};
    if (op == Op::Is)
      return {a, Type::boolean()};
    for (const Datatype::Field& field : a.datatype().constructors[parameter.index].fields)
      types.push_back(field.type.value_or(a));
    types.push_back(a);
    return types;
  case Op::Field:
    if (const auto at = a.datatype().locate(parameter.index))
      return {a, a.datatype().constructors[at->first].fields[at->second].type.value_or(a)};
    return {};
  case Op::Forall:
  case Op::Exists: return {a, Type::boolean(), Type::boolean()};
  case Op::Lambda: return {a, operands[1], Type::array(a, operands[1])};
  default: return {a};
  }
}

llvm::Expected<Type> structuredResult(Op op, llvm::ArrayRef<Type> operands, Parameter parameter) {
  const std::vector<Type> types = signature(op, operands, parameter);
  if (types.empty() || operands != llvm::ArrayRef(types).drop_back() || !types.back().isSupported())
    return broken(op, "does not take these operands");
  return types.back();
}

} // namespace

llvm::ArrayRef<OpInfo> allOps() { return table; }

const OpInfo& info(Op op) { return table[static_cast<size_t>(op)]; }

std::optional<Op> findOp(llvm::StringRef name) {
  for (const OpInfo& row : table)
    if (row.name == name)
      return row.op;
  return std::nullopt;
}

llvm::Expected<Type> resultType(Op op, llvm::ArrayRef<Type> operands, Parameter parameter) {
  const OpInfo& row = info(op);
  if (op < Op::Not)
    return broken(op, "is not computed from operands alone");
  if (row.arity == many ? operands.size() < 2 && op != Op::Construct : operands.size() != row.arity)
    return broken(op, "takes " + (row.arity == many ? "2 or more" : std::to_string(row.arity)) +
                          (row.arity == 1 ? " operand, not " : " operands, not ") +
                          std::to_string(operands.size()));
  if (op >= Op::Select)
    return structuredResult(op, operands, parameter);
  if (op == Op::Ite) {
    if (!operands[0].isBool())
      return broken(op, "needs a bool condition, not " + toString(operands[0]));
    operands = operands.drop_front();
  }
  for (const Type type : operands) {
    if (!row.takes(type))
      return broken(op, "does not take " + toString(type));
    if (type != operands[0] && op != Op::Concat)
      return broken(op, "needs operands of one type, not " + toString(operands[0]) + " and " +
                            toString(type));
  }
  switch (row.result) {
  case Operand: return operands[0];
  case Bool: return Type::boolean();
  case Int: return Type::integer();
  case Real: return Type::real();
  case Special: break;
  }
  return specialResult(op, operands, parameter);
}

} // namespace lusv::ir
