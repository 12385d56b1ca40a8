// The verdict on a solver's output for a formula, in the words that mdk-verifier's users expect.
#pragma once

#include "modal/check/logic.h"
#include "modal/check/reason.h"
#include "modal/check/solution.h"

namespace lusv::modal {

struct Judgement {
  enum Status : uint8_t {
    Accepted,
    Wrong,
    Open,     ///< It rests on a proposition that the model leaves open, or there is no model.
    Unproved, ///< Unsatisfiable, with no proof.
    NoAnswer,
    Malformed,
  };
  Status status;
  std::string text;    ///< Whole lines: `OK 2`, or `ERROR: ...` and its reason.
  std::string details; ///< For a model that is not accepted: the path and the place.
};

/// Errors go into the text, warnings into the diagnostics.
Judgement judge(const ir::Formula& formula, const ir::SourceRef& solution, bool takesBare,
                ir::Diagnostics& diagnostics, Logic logic = {});

Judgement judgeModel(const ir::Formula& formula, KripkeModel model, Logic logic);

/// The first error, as the line `ERROR: file:line:column: message`.
std::string errorLine(const ir::Diagnostics& diagnostics);

} // namespace lusv::modal
