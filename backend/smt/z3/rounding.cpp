#include "backend/smt/z3/rounding.h"

#include "backend/smt/z3/encoder.h"

namespace lusv::backend {
namespace {

z3::expr powerOfTwo(z3::context& context, int n) {
  const mpq_class one = 1;
  return encodeScalar(context,
                      ir::Scalar::real(n < 0 ? mpq_class(one >> -n) : mpq_class(one << n)));
}

z3::expr bit(const z3::expr& isSet) {
  return z3::ite(isSet, isSet.ctx().bv_val(1, 1), isSet.ctx().bv_val(0, 1));
}

} // namespace

z3::expr valueOfFloat(const z3::expr& number, ir::Type type) {
  z3::context& context = number.ctx();
  const auto power = [&](int n) { return powerOfTwo(context, n); };
  const int fractionBits = type.width - 1;
  const z3::expr zero = context.real_val(0);

  // SMT-LIB cannot take a float apart, but floats are in the order of their bits.
  std::vector<z3::expr> bits;
  z3::expr found = context.bv_val(0, 1);
  for (int left = type.exponent + fractionBits; left > 0; --left) {
    const z3::expr tried = z3::concat(found, context.bv_val(uint64_t{1} << (left - 1), left));
    bits.push_back(z3::abs(number) >= tried.mk_from_ieee_bv(number.get_sort()));
    found = z3::concat(found, bit(bits.back()));
  }

  z3::expr value = zero;
  for (int place = 1; place <= fractionBits; ++place)
    value = value + z3::ite(bits[type.exponent + place - 1], power(-place), zero);
  const z3::expr exponent = found.extract(type.exponent + fractionBits - 1, fractionBits);
  value = z3::ite(exponent == 0, value * 2, value + 1) * power(1 - (1 << (type.exponent - 1)));
  for (int place = 0; place < type.exponent; ++place)
    value = z3::ite(bits[type.exponent - 1 - place], value * power(1 << place), value);
  return z3::ite(number.mk_is_nan() || number.mk_is_inf(), zero,
                 z3::ite(number < z3::abs(number), -value, value));
}

z3::expr roundedToFloat(const z3::expr& real, ir::Type type) {
  z3::context& context = real.ctx();
  const auto power = [&](int n) { return powerOfTwo(context, n); };
  const int bias = (1 << (type.exponent - 1)) - 1;
  const int fractionBits = type.width - 1;
  const z3::expr magnitude = z3::ite(real < 0, -real, real);

  // The least normal number becomes 1. A binary search then finds by how many halvings the rest
  // falls below 2, which is none for a subnormal one.
  z3::expr rest = magnitude * power(bias - 1);
  z3::expr_vector halvings(context);
  for (int place = type.exponent - 1; place >= 0; --place) {
    const z3::expr isAbove = rest >= power(1 << place);
    halvings.push_back(bit(isAbove));
    rest = z3::ite(isAbove, rest * power(-(1 << place)), rest);
  }

  z3::expr_vector significand(context);
  z3::expr isSet(context);
  for (int place = 0; place <= fractionBits; ++place) {
    isSet = rest >= power(-place);
    significand.push_back(bit(isSet));
    rest = rest - z3::ite(isSet, power(-place), context.real_val(0));
  }
  const z3::expr half = power(-fractionBits - 1);
  const z3::expr roundsUp = rest > half || (rest == half && isSet);

  // The hidden bit carries into the exponent field, and so does rounding up to a power of two.
  const z3::expr noFraction = context.bv_val(0, fractionBits);
  const z3::expr finite = z3::concat(z3::concat(halvings), noFraction) +
                          z3::zext(z3::concat(significand), type.exponent - 1) +
                          z3::zext(bit(roundsUp), type.exponent + fractionBits - 1);
  const z3::expr infinity = z3::concat(context.bv_val(2 * bias + 1, type.exponent), noFraction);
  return z3::concat(bit(real < 0), z3::ite(magnitude >= power(bias + 1), infinity, finite))
      .mk_from_ieee_bv(encodeType(context, type));
}

} // namespace lusv::backend
