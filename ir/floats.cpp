#include "ir/floats.h"

#include <algorithm>

namespace lusv::ir {
namespace {

mpq_class timesPowerOfTwo(const mpq_class& value, long exponent) {
  if (exponent >= 0)
    return value << exponent;
  return value >> -exponent;
}

long bitLength(const mpz_class& value) {
  return static_cast<long>(mpz_sizeinbase(value.get_mpz_t(), 2));
}

} // namespace

const llvm::fltSemantics& floatFormat(Type type) {
  if (type == Type::float16())
    return llvm::APFloat::IEEEhalf();
  return type == Type::float32() ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble();
}

llvm::APFloat toAPFloat(const Scalar& value) { return {floatFormat(value.type()), value.bits()}; }

Scalar fromAPFloat(Type type, const llvm::APFloat& value) {
  return Scalar::floatFromBits(type, value.bitcastToAPInt().getZExtValue());
}

Scalar roundToFloat(Type type, const mpq_class& value) {
  if (value == 0)
    return Scalar::floatFromBits(type, 0);
  const long bias = (1L << (type.exponent - 1)) - 1;
  const long fractionBits = type.width - 1;
  const mpq_class magnitude = abs(value);
  long exponent = bitLength(magnitude.get_num()) - bitLength(magnitude.get_den());
  if (timesPowerOfTwo(magnitude, -exponent) < 1)
    --exponent;
  exponent = std::max(exponent, 1 - bias);

  const mpq_class scaled = timesPowerOfTwo(magnitude, fractionBits - exponent);
  mpz_class significand = scaled.get_num() / scaled.get_den();
  const mpq_class twiceTheRest = (scaled - significand) * 2;
  if (twiceTheRest > 1 || (twiceTheRest == 1 && significand % 2 == 1))
    ++significand;

  // Adding the significand, hidden bit included, carries into the exponent field. That covers
  // subnormals and rounding up to the next power of two.
  const mpz_class infinity = mpz_class(2 * bias + 1) << fractionBits;
  const mpz_class encoded = (mpz_class(exponent + bias - 1) << fractionBits) + significand;
  const uint64_t sign = value < 0 ? uint64_t{1} << (type.exponent + fractionBits) : 0;
  return Scalar::floatFromBits(type, sign | std::min(encoded, infinity).get_ui());
}

mpq_class toRational(const Scalar& value) {
  llvm::APFloat wide = toAPFloat(value);
  if (!wide.isFinite())
    return 0;
  bool losesInfo = false;
  wide.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &losesInfo);
  return {wide.convertToDouble()};
}

} // namespace lusv::ir
