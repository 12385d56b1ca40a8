// One target's cone as Z3 terms over one step. Each use of an unknown function is a free input.
#pragma once

#include "backend/engines/evidence_store.h"
#include "backend/smt/decoder.h"

namespace lusv::backend {

struct Slice {
  Slice(EvidenceStore& store, uint32_t target);

  Theories theories;
  std::vector<ir::Value> latches;
  z3::expr_vector state, next, inputs; ///< Constants, terms and constants.
  z3::expr init, bad;
  z3::expr allowed; ///< The assumptions, and the lemmas that speak of this cone alone.

  /// A formula over `state`, as a value of the store's system.
  ir::Value decode(const z3::expr& formula, ir::System& system) const;
};

} // namespace lusv::backend
