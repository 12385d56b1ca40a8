// The IR's scalar types.
#pragma once

#include <cstdint>
#include <string>

namespace lusv::ir {

struct Type {
  enum Kind : uint8_t { Bool, Int, Real, BitVec, Float };
  static constexpr unsigned maxWidth = 4096;

  Kind kind = Bool;
  uint8_t exponent = 0; ///< A float's exponent bits.
  uint16_t width = 0;   ///< A bit-vector's bits, or a float's significand bits with the hidden one.

  static constexpr Type boolean() { return {Bool}; }
  static constexpr Type integer() { return {Int}; }
  static constexpr Type real() { return {Real}; }
  static constexpr Type bitVec(uint16_t width) { return {BitVec, 0, width}; }
  static constexpr Type float16() { return {Float, 5, 11}; }
  static constexpr Type float32() { return {Float, 8, 24}; }
  static constexpr Type float64() { return {Float, 11, 53}; }

  bool isBool() const { return kind == Bool; }
  bool isInt() const { return kind == Int; }
  bool isReal() const { return kind == Real; }
  bool isBitVec() const { return kind == BitVec; }
  bool isFloat() const { return kind == Float; }
  /// Whether the laws of ordered rings hold: no wrapping and no rounding.
  bool isExact() const { return isInt() || isReal(); }
  /// Whether sums and differences lose nothing, though they may wrap.
  bool isRing() const { return isExact() || isBitVec(); }
  /// False for a width out of range, and for a float that is not one of the three above.
  bool isSupported() const;

  friend bool operator==(Type, Type) = default;
};

/// `bool`, `int`, `real`, `bv<8>` or `float<8,24>`.
std::string toString(Type type);

} // namespace lusv::ir
