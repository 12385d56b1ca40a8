#include "ir/type.h"

namespace lusv::ir {

bool Type::isSupported() const {
  if (isBitVec())
    return width >= 1 && width <= maxWidth;
  return !isFloat() || *this == float16() || *this == float32() || *this == float64();
}

std::string toString(Type type) {
  switch (type.kind) {
  case Type::Bool: return "bool";
  case Type::Int: return "int";
  case Type::Real: return "real";
  case Type::BitVec: return "bv<" + std::to_string(type.width) + ">";
  case Type::Float: break;
  }
  return "float<" + std::to_string(type.exponent) + "," + std::to_string(type.width) + ">";
}

} // namespace lusv::ir
