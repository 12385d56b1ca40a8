// What a system computes with, which decides the solver that suits it.
#pragma once

#include "ir/system.h"

namespace lusv::backend {

struct Theories {
  bool arithmetic = false, nonlinear = false, bitVectors = false, floats = false, functions = false;
  bool arrays = false, datatypes = false; ///< A sort counts as a datatype.
  bool binders = false, definitions = false, merges = false;
  /// Wide bit-vectors are only added, scaled and compared. Linear arithmetic with explicit wrapping
  /// then decides what a SAT solver takes very long over.
  bool asIntegers = false;

  static Theories of(const ir::System& system, llvm::ArrayRef<ir::Value> roots);
  /// Of all that an engine may ask about.
  static Theories of(const ir::System& system);

  /// Whether a solver may never return from a query that has this operation.
  static bool isHard(const ir::System& system, ir::Value value);

  /// Whether it is a circuit of bits, and best treated as one.
  bool isCircuit() const {
    return !arithmetic && !floats && !functions && !asIntegers && !isStructured();
  }
  bool isStructured() const { return arrays || datatypes || isUndecidable(); }
  /// Whether a solver may give up, or search for ever.
  bool isUndecidable() const { return binders || definitions; }
  /// Whether products are all that makes it hard.
  bool isPolynomial() const { return nonlinear && !floats && !isStructured(); }
  Theories withIntegers(bool allowed) const {
    Theories result = *this;
    result.asIntegers &= allowed;
    return result;
  }
};

} // namespace lusv::backend
