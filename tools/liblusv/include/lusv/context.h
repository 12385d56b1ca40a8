// Circuits: typed nets, with inputs, latches and assumptions.
#pragma once

#include <lusv/model.h>
#include <lusv/result.h>

#include <cstdint>
#include <memory>

namespace lusv {

struct Type {
  enum Kind { Boolean, Integer, Real, Signed, Unsigned, Float };
  Kind kind = Boolean;
  unsigned bits = 0; ///< Of a machine integer, or 16, 32 or 64 for a float.

  friend bool operator==(Type, Type) = default;
};

/// The IR's operations; docs/ir.md gives their meanings.
// clang-format off
enum class Op {
  Not, And, Or, Xor, Implies, Box, Diamond, Ite, Eq,
  Neg, Add, Sub, Mul, Div, Mod, Lt, Le, FEq,
  SDiv, UDiv, SRem, URem, SLt, SLe, ULt, ULe,
  BitNot, BitAnd, BitOr, BitXor, Shl, LShr, AShr, Concat, Extract, ZExt, SExt,
  ToReal, Floor, SToInt, UToInt, ToBv, ToFloat,
};
// clang-format on

namespace detail {
struct Circuit;
struct Access;
} // namespace detail

/// A value at each step. A net that could not be made holds the reason instead, and passes it on to
/// whatever is made from it, so one check at the end is enough.
class Net {
public:
  explicit operator bool() const { return circuit_ != nullptr; }
  const std::string& error() const { return error_; }
  Type type() const { return type_; }
  /// Within a context, nets of one type are equal just if their ids are.
  uint32_t id() const { return id_; }

  friend bool operator==(const Net& a, const Net& b) {
    return a.circuit_ == b.circuit_ && a.id_ == b.id_;
  }

private:
  friend struct detail::Access;
  std::shared_ptr<detail::Circuit> circuit_;
  uint32_t id_ = 0;
  Type type_;
  std::string error_ = "this net was never made";
};

/// A property of a loaded model, or something that it wants reached.
struct Goal {
  std::string name;
  Net target;      ///< True where the property is violated, or the goal reached.
  bool isProperty; ///< Else reaching it is what the model wants.
};

/// Owns a circuit; copies share it. Use a context, and all that is made from it, on one thread at a
/// time. Separate contexts are independent.
class Context {
public:
  Context();
  /// Reads Lustre, or IR text if the name ends in `.lusir`. The error holds the diagnostics.
  static Result<Context> load(const std::string& path, const ModelOptions& options = {});
  /// The same for text in memory.
  static Result<Context> parse(const std::string& text, const std::string& name = "model.lus",
                               const ModelOptions& options = {});

  static Type boolType() { return {Type::Boolean}; }
  static Type intType() { return {Type::Integer}; }
  static Type realType() { return {Type::Real}; }
  static Type signedType(unsigned bits) { return {Type::Signed, bits}; }
  static Type unsignedType(unsigned bits) { return {Type::Unsigned, bits}; }
  static Type floatType(unsigned bits) { return {Type::Float, bits}; }

  Net input(const std::string& name, Type type);
  /// It starts anywhere, until it is given an initial value.
  Net latch(const std::string& name, Type type);
  /// `value` must be a number or a Boolean constant.
  Status setInitial(const Net& latch, const Net& value);
  Status setNext(const Net& latch, const Net& value);
  /// The same value, under a name for traces and find().
  Net wire(const std::string& name, const Net& value);

  Net boolean(bool value);
  /// Such as `-3`, `0x1F`, `0.25`, `1/3`, `1e-3` or `nan`.
  Net number(const std::string& text, Type type);
  /// `result` is for Extract, ZExt, SExt, ToBv and ToFloat; `index` is Extract's lowest bit, or the
  /// relation of Box and Diamond. Lt, Le, Div and Mod on machine integers follow their signedness.
  Net make(Op op, const std::vector<Net>& operands, Type result = {}, unsigned index = 0);
  /// An unknown function, the same at every step. Its first use fixes its types.
  Net apply(const std::string& function, const std::vector<Net>& arguments, Type result);

  /// Only runs on which the condition holds at every step count.
  Status assume(const Net& condition);

  /// An input, latch or wire; in Lustre, any stream, such as `filter~0.sum`.
  Net find(const std::string& name) const;
  std::vector<Goal> goals() const;
  /// The warnings and notes from loading.
  const std::vector<Diagnostic>& diagnostics() const;
  /// As IR text.
  std::string toString() const;

private:
  friend struct detail::Access;
  std::shared_ptr<detail::Circuit> circuit_;
};

} // namespace lusv
