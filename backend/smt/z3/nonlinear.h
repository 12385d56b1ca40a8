// Products of variables. Each of Z3's three methods answers at once where another never does, so
// they take turns.
#pragma once

#include "backend/smt/solver.h"

#include <z3++.h>

namespace lusv::backend {

class NonlinearMethods {
public:
  /// Gives each method the allowance, the last to have answered first. On Sat, sets the model.
  SatResult ask(Smt& smt, z3::solver& incremental, const z3::expr_vector& assumptions,
                Allowance& allowance, std::optional<z3::model>& model);
  /// Whether the incremental solver gave the last answer, and so has a core for it.
  bool hasCore() const { return last_ == Linearising; }

private:
  enum Method : uint8_t {
    Linearising, ///< Takes a product for an unknown, and refines it by signs, order and tangents.
    Complete,    ///< Cylindrical decomposition, on the problem as a whole.
    Groebner,    ///< Polynomial identities, and intervals.
    Methods
  };
  Method last_ = Linearising;
};

} // namespace lusv::backend
