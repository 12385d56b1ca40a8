// What a worker is asked about a game, and what it gives.
#pragma once

#include "backend/detached.h"
#include "ir/game.h"
#include "ir/trace.h"

namespace lusv::backend {

enum class Realizability : uint8_t { Unknown, Realizable, Unrealizable };

/// Guarantees that are unrealizable on their own.
struct Conflict {
  ir::Guarantees guarantees;
  bool isMinimal = false; ///< Without any one of them, the rest are realizable.
};

/// A run that keeps all guarantees up to its last step, where no outputs do.
struct DeadEnd {
  ir::Trace trace;           ///< Empty if none was found.
  ir::Guarantees guarantees; ///< No outputs meet even these.
  bool isShortest = false;
};

/// All of it has passed its check. The first reply has the verdict; later ones say more.
struct GameReply {
  Realizability verdict = Realizability::Unknown;
  std::string engine, certificate;
  DetachedTerms strategy; ///< A term for each output, and then invariants of its runs.
  bool admitsRun = true;  ///< False if no first input meets the assumptions.
  std::vector<Conflict> conflicts;
  bool hasAllConflicts = false;
  DeadEnd deadEnd;
};

struct GameSettings {
  bool wantsCertificate = false, wantsStrategy = false, wantsDeadEnd = false;
  bool wantsAllConflicts = false;
  std::optional<uint64_t> budget; ///< In Z3's units, for the verdict; and as much for its conflict.
  uint32_t seed = 0;
};

struct GameRequest {
  using Reply = GameReply;
  ir::Game game;
  GameSettings settings;
};

} // namespace lusv::backend
