// The evidence for either answer about a game, and its check. docs/realizability.md argues for the
// conditions.
#pragma once

#include "backend/certificate/conditions.h"
#include "backend/smt/smt.h"
#include "ir/game.h"
#include "ir/trace.h"

namespace lusv::backend {

struct Strategy {
  std::vector<ir::Value> terms; ///< For each output, over the latches and the other inputs.
  ir::Proof proof;              ///< That with those outputs no guarantee is ever broken.
};

/// States in which the environment has inputs after which the component breaks a guarantee, or
/// comes nearer to that.
struct LosingSet {
  ir::Value states;
  std::vector<std::pair<ir::Value, ir::Value>> inputs; ///< Each with its term, over the latches.
  std::vector<uint32_t> into;                          ///< Earlier sets that a step may enter.
  /// If there is one, a step may also stay in this set, where this is not negative and falls by one
  /// or more.
  ir::Value rank;
};

struct Refutation {
  std::vector<LosingSet> sets;
  ir::Trace start; ///< The latches and functions with which a run starts in the last set.
};

/// Conditions that have passed their check.
struct GameCertificate {
  ir::System system;
  Conditions conditions;
  std::string preamble;

  std::string script(Smt& smt) const;
};

/// The evidence is in the terms of the game's system. Each fails, saying why, unless it stands.
llvm::Expected<GameCertificate> checkEvidence(Smt& smt, const ir::Game& game,
                                              const ir::Guarantees& guarantees,
                                              const Strategy& strategy, unsigned mostUnits);
llvm::Expected<GameCertificate> checkEvidence(Smt& smt, const ir::Game& game,
                                              const ir::Guarantees& guarantees,
                                              const Refutation& refutation, unsigned mostUnits);

} // namespace lusv::backend
