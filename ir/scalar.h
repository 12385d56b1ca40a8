// One concrete, exact value of an IR type.
#pragma once

#include "ir/type.h"
#include "ir/value.h"

#include <gmpxx.h>
#include <llvm/ADT/APInt.h>
#include <llvm/ADT/ArrayRef.h>

#include <memory>
#include <variant>

namespace lusv::ir {

class Scalar {
public:
  Scalar() = default;

  static Scalar boolean(bool value) { return {Type::boolean(), value}; }
  static Scalar integer(mpz_class value) { return {Type::integer(), std::move(value)}; }
  static Scalar real(mpq_class value);
  static Scalar bitVec(llvm::APInt bits);
  /// From IEEE 754 bits. Every NaN becomes the same one, as in SMT-LIB.
  static Scalar floatFromBits(Type type, uint64_t bits);
  /// The number in any type: false only for zero, wrapped in a bit-vector, rounded in a float, and
  /// in each part of an array or a datatype. A sort's values are the integers.
  static Scalar ofInteger(Type type, const mpz_class& value);
  /// False or zero: what a value that nothing constrains is given.
  static Scalar zero(Type type) { return ofInteger(type, 0); }
  /// A datatype's value. An array is made by ir/arrays.h, which keeps its parts in one form.
  static Scalar compound(Type type, uint32_t constructor, std::vector<Scalar> parts);
  /// What an evaluator gives where it cannot find the value. It alone knows the `term`.
  static Scalar unknown(Type type, Value term = {}) { return {type, term}; }

  Type type() const { return type_; }
  bool isKnown() const { return !std::holds_alternative<Value>(data_); }
  Value term() const { return std::get<Value>(data_); }
  uint32_t constructor() const;
  llvm::ArrayRef<Scalar> parts() const;
  /// Of parts inside one another. Much that is done with a value recurses that deep, so an
  /// evaluator gives up on one past `deepest`, and no text may hold one.
  unsigned depth() const;
  static constexpr unsigned deepest = 2000;
  bool asBool() const { return std::get<bool>(data_); }
  const mpz_class& asInt() const { return std::get<mpz_class>(data_); }
  const mpq_class& asReal() const { return std::get<mpq_class>(data_); }
  /// The bits of a bit-vector or a float.
  const llvm::APInt& bits() const { return std::get<llvm::APInt>(data_); }

  /// Identity, so NaN equals itself and the two zeros differ.
  friend bool operator==(const Scalar& a, const Scalar& b) {
    return a.type_ == b.type_ && a.data_ == b.data_;
  }
  /// A total order on the values of one type, for use as keys.
  friend bool operator<(const Scalar& a, const Scalar& b);
  size_t hash() const;

private:
  struct Compound;
  struct Shared {
    std::shared_ptr<const Compound> compound;
    bool operator==(const Shared& other) const;
  };
  using Data = std::variant<bool, mpz_class, mpq_class, llvm::APInt, Shared, Value>;
  Scalar(Type type, Data data) : type_(type), data_(std::move(data)) {}

  Type type_;
  Data data_;
};

/// Every value of the type, if it has at most that many. A sort counts as many.
std::optional<std::vector<Scalar>> allValues(Type type, size_t most);

/// Of an integer, a real or a bit-vector, which is read as signed.
mpq_class numberOf(const Scalar& scalar);
/// Exact for a real. Any other type takes a whole number, as Scalar::ofInteger does.
Scalar scalarOf(Type type, const mpq_class& number);

mpz_class toInteger(const llvm::APInt& bits, bool isSigned);
/// The low bits of the number in two's complement.
llvm::APInt toBits(const mpz_class& value, unsigned width);

} // namespace lusv::ir
