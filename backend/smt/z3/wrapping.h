// Bit-vectors as the integers that they stand for when read as signed, with the wrapping spelt out.
// The encoding is exact, for the operations that Theories::asIntegers admits.
#pragma once

#include "ir/system.h"

#include <z3++.h>

#include <map>

namespace lusv::backend {

class Wrapping {
public:
  Wrapping(z3::context& context, const ir::System& system) : context_(context), system_(system) {}

  /// For a value that is a bit-vector or reads one.
  z3::expr encode(ir::Value value, const z3::expr_vector& operands);
  z3::expr range(ir::Value variable, const z3::expr& term) const;

private:
  /// Congruent to a value. A chain of sums wraps only once, at its end.
  struct Sum {
    z3::expr term;
    mpz_class low, high;
  };

  z3::expr number(const mpz_class& value) const {
    return context_.int_val(value.get_str().c_str());
  }
  Sum sum(ir::Value value, const z3::expr& term) const;
  Sum within(const Sum& sum, unsigned width, bool isSigned) const;
  Sum compute(ir::Value value, const z3::expr_vector& operands) const;

  z3::context& context_;
  const ir::System& system_;
  std::map<ir::Value, Sum> sums_;
};

} // namespace lusv::backend
