#include "ir/scalar.h"

#include "ir/floats.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/SmallVector.h>

namespace lusv::ir {

Scalar Scalar::real(mpq_class value) {
  value.canonicalize();
  return {Type::real(), std::move(value)};
}

Scalar Scalar::bitVec(llvm::APInt bits) {
  const Type type = Type::bitVec(bits.getBitWidth());
  return {type, std::move(bits)};
}

Scalar Scalar::floatFromBits(Type type, uint64_t bits) {
  const unsigned size = type.exponent + type.width;
  const uint64_t infinity = ((uint64_t{1} << type.exponent) - 1) << (type.width - 1);
  const uint64_t magnitude = bits & ((uint64_t{1} << (size - 1)) - 1);
  if (magnitude > infinity)
    bits = infinity | uint64_t{1} << (type.width - 2);
  return {type, llvm::APInt(size, bits)};
}

Scalar Scalar::ofInteger(Type type, const mpz_class& value) {
  switch (type.kind) {
  case Type::Bool: return boolean(value != 0);
  case Type::Int: return integer(value);
  case Type::Real: return real(value);
  case Type::BitVec: return bitVec(toBits(value, type.width));
  case Type::Float: break;
  }
  return roundToFloat(type, value);
}

bool operator<(const Scalar& a, const Scalar& b) {
  switch (a.type().kind) {
  case Type::Bool: return !a.asBool() && b.asBool();
  case Type::Int: return a.asInt() < b.asInt();
  case Type::Real: return a.asReal() < b.asReal();
  default: return a.bits().ult(b.bits());
  }
}

size_t Scalar::hash() const {
  const auto digest = [](const mpz_class& n) { return mpz_fdiv_ui(n.get_mpz_t(), 4294967291U); };
  switch (type_.kind) {
  case Type::Bool: return asBool() ? 1 : 0;
  case Type::Int: return digest(asInt());
  case Type::Real:
    return llvm::hash_combine(digest(asReal().get_num()), digest(asReal().get_den()));
  default: return llvm::hash_value(bits());
  }
}

mpq_class numberOf(const Scalar& scalar) {
  if (scalar.type().isReal())
    return scalar.asReal();
  return scalar.type().isInt() ? scalar.asInt() : toInteger(scalar.bits(), true);
}

Scalar scalarOf(Type type, const mpq_class& number) {
  return type.isReal() ? Scalar::real(number) : Scalar::ofInteger(type, number.get_num());
}

mpz_class toInteger(const llvm::APInt& bits, bool isSigned) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), bits.getNumWords(), -1, sizeof(uint64_t), 0, 0, bits.getRawData());
  if (isSigned && bits.isNegative())
    value -= mpz_class(1) << bits.getBitWidth();
  return value;
}

llvm::APInt toBits(const mpz_class& value, unsigned width) {
  mpz_class low;
  mpz_fdiv_r_2exp(low.get_mpz_t(), value.get_mpz_t(), width);
  llvm::SmallVector<uint64_t, 2> words(llvm::APInt::getNumWords(width), 0);
  mpz_export(words.data(), nullptr, -1, sizeof(uint64_t), 0, 0, low.get_mpz_t());
  return {width, words};
}

} // namespace lusv::ir
