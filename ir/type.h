// The IR's types.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lusv::ir {

struct Datatype;

/// An array, a datatype or a sort keeps its description in a table of the process, and its number
/// there in the two fields of sizes. So equal types are equal words.
struct Type {
  enum Kind : uint8_t { Bool, Int, Real, BitVec, Float, Array, Data, Sort };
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
  /// A total map.
  static Type array(Type index, Type element);
  static Type data(const Datatype& description);
  /// Has at least one value, and nothing else is known of it.
  static Type sort(const std::string& name);

  Type index() const;
  Type element() const;
  /// What an array holds, under any number of dimensions; else the type itself.
  Type leaf() const { return isArray() ? element().leaf() : *this; }
  /// A sort has only a name.
  const Datatype& datatype() const;

  bool isBool() const { return kind == Bool; }
  bool isInt() const { return kind == Int; }
  bool isReal() const { return kind == Real; }
  bool isBitVec() const { return kind == BitVec; }
  bool isFloat() const { return kind == Float; }
  bool isArray() const { return kind == Array; }
  bool isData() const { return kind == Data; }
  bool isSort() const { return kind == Sort; }
  /// A truth value or a number.
  bool isBasic() const { return kind <= Float; }
  /// Whether it or a part is of that kind.
  bool has(Kind wanted) const;
  /// Whether the laws of ordered rings hold: no wrapping and no rounding.
  bool isExact() const { return isInt() || isReal(); }
  /// Whether sums and differences lose nothing, though they may wrap.
  bool isRing() const { return isExact() || isBitVec(); }
  /// False for a width out of range, a float that is not one of the three above, and a datatype
  /// that has no value.
  bool isSupported() const;

  friend auto operator<=>(Type, Type) = default;
};

struct Datatype {
  struct Field {
    std::string name;
    std::optional<Type> type; ///< None for the datatype itself.
    bool isUnsigned = false;  ///< How a bit-vector in it is written.
  };
  struct Constructor {
    std::string name; ///< Empty for a tuple's.
    std::vector<Field> fields;

    bool isRecursive() const;
  };
  std::string name;
  std::vector<Constructor> constructors;

  /// Fields are numbered through all the constructors. This gives a field's constructor, and its
  /// position there.
  std::optional<std::pair<uint32_t, uint32_t>> locate(uint32_t field) const;
  uint32_t number(uint32_t constructor, uint32_t position) const;
};

/// Such as `int`, `bv<8>`, `float<8,24>`, `array<int,bool>`, `sort<"T">` or
/// `data<"List","Nil"(),"Cons"("head":int,"tail":self)>`.
std::string toString(Type type);

} // namespace lusv::ir
