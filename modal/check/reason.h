// Why a formula is not true at world 0 of a model.
#pragma once

#include "ir/formula.h"
#include "modal/check/evaluator.h"

namespace lusv::modal {

struct Witness {
  std::vector<Edge> path; ///< From world 0 to the world at which it goes wrong.
  std::string summary;    ///< One sentence, in mdk-verifier's words where it has some.
  std::string subformula;
  ir::Location place;

  uint32_t world() const { return path.empty() ? 0 : path.back().to; }
};

Witness explain(const ir::Formula& formula, const KripkeModel& model, KripkeEvaluator& evaluator);

} // namespace lusv::modal
