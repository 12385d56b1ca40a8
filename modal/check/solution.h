// Reads what a modal solver printed: its answer, and its model in Kripke-CNF.
#pragma once

#include "ir/diagnostics.h"
#include "modal/check/model.h"

namespace lusv::modal {

struct Solution {
  enum Claim : uint8_t { None, Satisfiable, Unsatisfiable };
  Claim claim = None;
  KripkeModel model; ///< With no worlds if the solver said that it gives none.
  bool hasProof = false;
};

/// Skips lines that it does not know. `takesBare` admits a model with no `s` line and no `v`
/// prefixes. Gives nothing if it reported an error.
std::optional<Solution> readSolution(const ir::SourceRef& source, bool takesBare,
                                     ir::Diagnostics& diagnostics);

} // namespace lusv::modal
