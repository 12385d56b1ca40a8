// Checks a proof that a formula has no model. docs/modal.md gives the format and the rules.
#pragma once

#include "ir/diagnostics.h"
#include "ir/formula.h"

namespace lusv::modal {

constexpr unsigned proofFormatVersion = 1;

enum class ProofStatus : uint8_t { Accepted, Rejected, Malformed };

/// Reports an error unless it accepts. Lines that are not steps are skipped.
ProofStatus checkProof(const ir::Formula& formula, const ir::SourceRef& proof,
                       ir::Diagnostics& diagnostics);

} // namespace lusv::modal
