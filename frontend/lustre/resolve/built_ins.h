// The callees of classic Lustre. A program's own declaration of such a name hides it.
#pragma once

#include "frontend/lustre/ast.h"

namespace lusv::lustre {

enum class BuiltIn : uint8_t {
  None,
  Current,
  AtMostOne,
  Nor,
  BoolRed,
  Condact,
  Map,
  Red,
  Fill,
  FillRed
};

/// Follows the enum.
constexpr llvm::StringRef builtInNames[] = {"",        "current", "#",   "nor",  "boolred",
                                            "condact", "map",     "red", "fill", "fillred"};

inline llvm::ArrayRef<StaticKind> staticsOf(BuiltIn builtIn) {
  using enum StaticKind;
  static constexpr StaticKind counting[] = {Constant, Constant, Constant},
                              wrapping[] = {Node, Constant};
  if (builtIn == BuiltIn::BoolRed)
    return counting;
  return llvm::ArrayRef(wrapping).take_front(builtIn >= BuiltIn::Condact ? 2 : 0);
}

} // namespace lusv::lustre
