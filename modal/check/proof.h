// Checks a proof that a formula has no model. docs/modal.md gives the format and the rules.
#pragma once

#include "ir/diagnostics.h"
#include "ir/formula.h"
#include "modal/check/logic.h"

namespace lusv::modal {

/// The second adds the steps that give axioms.
constexpr unsigned proofFormatOfK = 1, proofFormatWithAxioms = 2;

enum class ProofStatus : uint8_t { Accepted, Rejected, Malformed };

/// Reports an error unless it accepts. Lines that are not steps are skipped.
ProofStatus checkProof(const ir::Formula& formula, const ir::SourceRef& proof, Logic logic,
                       ir::Diagnostics& diagnostics);

} // namespace lusv::modal
