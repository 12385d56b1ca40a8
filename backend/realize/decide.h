// A checked verdict on a game, or on some of its guarantees.
#pragma once

#include "backend/certificate/game_evidence.h"
#include "backend/realize/request.h"

namespace lusv::backend {

struct GameVerdict {
  Realizability verdict = Realizability::Unknown;
  std::string engine;
  std::string fault; ///< Why evidence was dropped.
  std::optional<GameCertificate> certificate;
  Strategy strategy;   ///< If it is realizable.
  ir::Guarantees used; ///< If not: those that the evidence is about.
};

/// It may add values to the game's system. Workers with other seeds share out their work otherwise.
GameVerdict decideGame(Smt& smt, ir::Game& game, const ir::Guarantees& guarantees, uint64_t budget);

/// The only ways to a verdict.
GameVerdict judge(Smt& smt, const ir::Game& game, const ir::Guarantees& guarantees,
                  Strategy strategy, unsigned mostUnits = UINT32_MAX);
GameVerdict judge(Smt& smt, const ir::Game& game, const ir::Guarantees& guarantees,
                  const Refutation& refutation, unsigned mostUnits = UINT32_MAX);

} // namespace lusv::backend
