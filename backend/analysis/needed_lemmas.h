// Cuts a proof of a system's first target down to the lemmas that it needs.
#pragma once

#include "backend/smt/smt.h"
#include "ir/proof.h"
#include "ir/system.h"

namespace lusv::backend {

/// The lemmas and the property are k-inductive together.
struct InductiveInvariant {
  std::vector<ir::Value> lemmas;
  unsigned k = 1;
  std::optional<std::vector<ir::Value>> distinct; ///< As in a claim.
  bool isMinimal = false;                         ///< That stops being so without any one lemma.

  /// The lemmas and the property, as one.
  ir::Claim claim(ir::System& system) const;
  /// Whether it passes the check that every proof gets.
  bool proves(Smt& smt, ir::System& system) const;
};

InductiveInvariant neededLemmas(Smt& smt, ir::System& system, const ir::Proof& proof);

/// A lemma over latches speaks of the step before; said of their next values, it speaks of the
/// user's streams. Returns whether the lemmas still prove the target when read so, and then drops
/// those that have become needless. Lemmas that read an input are left as they are.
bool moveToNextState(Smt& smt, ir::System& system, InductiveInvariant& invariant);

} // namespace lusv::backend
