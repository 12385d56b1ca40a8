// The IR's types and constants in one Z3 context, which must hear of each datatype only once.
#pragma once

#include "ir/scalar.h"

#include <z3++.h>

#include <map>

namespace lusv::backend {

class Sorts {
public:
  Sorts(z3::context& context, bool sortsAreIntegers)
      : context(context), sortsAreIntegers_(sortsAreIntegers) {}

  z3::sort operator()(ir::Type type);
  /// A sort's value is a constant of which nothing is known, unless the sorts are the integers.
  z3::expr operator()(const ir::Scalar& scalar);
  /// Of a datatype or a sort that was made here.
  std::optional<ir::Type> typeOf(const z3::sort& sort) const;

  z3::context& context;

private:
  z3::sort declare(ir::Type type);

  bool sortsAreIntegers_;
  std::map<ir::Type, z3::sort> declared_;
  unsigned names_ = 0;
};

/// These two take only a truth value or a number.
z3::sort encodeType(z3::context& context, ir::Type type);
z3::expr encodeScalar(z3::context& context, const ir::Scalar& scalar);

} // namespace lusv::backend
