// The table of operations, and their typing rules. docs/ir.md states each one's meaning.
#pragma once

#include "ir/type.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <optional>

namespace lusv::ir {

// clang-format off
enum class Op : uint8_t {
  Const, Input, Latch, Wire, Apply,
  Not, And, Or, Xor, Implies, Box, Diamond, Ite, Eq, CanReach,
  Neg, Add, Sub, Mul, Div, Mod, Lt, Le, FEq,
  SDiv, UDiv, SRem, URem, SLt, SLe, ULt, ULe,
  BitNot, BitAnd, BitOr, BitXor, Shl, LShr, AShr, Concat, Extract, ZExt, SExt,
  ToReal, Floor, SToInt, UToInt, ToBv, ToFloat,
  Select, Store, Fill, Merge, Construct, Is, Field,
  Bound, Hole, Forall, Exists, Lambda,
};
// clang-format on

/// What an operation needs besides its operands. The other operations ignore it.
struct Parameter {
  Type type; ///< The result, where OpInfo::statesType.
  /// The number of a function, a relation, a constructor or a field; the lowest bit extracted; or
  /// how many binders lie between a bound variable and its own.
  uint32_t index = 0;
};

struct OpInfo {
  enum class Result : uint8_t { Operand, Bool, Int, Real, Special };
  static constexpr uint8_t variadic = UINT8_MAX; ///< Two operands or more.

  Op op;
  llvm::StringLiteral name;
  uint8_t arity;
  uint8_t kinds; ///< The operand kinds that it takes, one bit per Type::Kind.
  Result result;
  bool commutative = false;
  bool statesType = false;
  bool statesIndex = false;

  bool takes(Type type) const { return (kinds >> type.kind & 1) != 0; }
};

llvm::ArrayRef<OpInfo> allOps();
const OpInfo& info(Op op);
std::optional<Op> findOp(llvm::StringRef name);

/// Inputs and latches: the values that a step does not compute.
inline bool isVariable(Op op) { return op == Op::Input || op == Op::Latch; }
inline bool isModal(Op op) { return op == Op::Box || op == Op::Diamond || op == Op::CanReach; }
inline bool isBinder(Op op) { return op >= Op::Forall; }
inline bool isQuantifier(Op op) { return op == Op::Forall || op == Op::Exists; }
/// Of two values, of any type.
inline bool isComparison(Op op) {
  return op == Op::Eq || (op >= Op::Lt && op <= Op::FEq) || (op >= Op::SLt && op <= Op::ULe);
}

/// The type of an operation from `Not` on, or the rule that its operands break.
llvm::Expected<Type> resultType(Op op, llvm::ArrayRef<Type> operands, Parameter parameter);

} // namespace lusv::ir
