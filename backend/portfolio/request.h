// What a worker can be asked for, and what it gives. Each request carries its own system.
#pragma once

#include "backend/outcome.h"
#include "backend/realize/request.h"

#include <variant>

namespace lusv::backend {

/// Gives an Outcome for each target.
struct VerifyRequest {
  ir::System system; ///< Unoptimised: each worker runs the passes, and gets the same result.
  std::vector<std::string> passes;
  std::vector<std::string> engines; ///< Empty for the whole portfolio.
  Settings settings;
  Hints hints{};
  std::vector<std::string> portfolio{}; ///< For a worker: the engines of all the job's workers.
};

std::vector<std::string> defaultPassNames();

/// The lemmas and the property are k-inductive together.
struct InvariantReply {
  DetachedTerms lemmas;
  unsigned k = 1;
  bool comparesStates = false;   ///< Only on paths of distinct states.
  bool isMinimal = false;        ///< That stops being so without any one lemma.
  bool holdsOfNextState = false; ///< A lemma over latches alone is said of their next values.
};

/// The lemmas of `proof` that the system's first target needs.
struct InvariantRequest {
  using Reply = InvariantReply;
  ir::System system;
  DetachedProof proof;
};

struct CoreReply {
  std::vector<uint32_t> switches; ///< With only these on, the target is still unreachable.
  bool isMinimal = false;         ///< Without any one more, a replayed run reaches it.
};

/// The system's last `switches` latches never change, and each turns one part of it on. With all
/// on, `proof` excludes its first target.
struct CoreRequest {
  using Reply = CoreReply;
  ir::System system;
  DetachedProof proof;
  uint32_t switches = 0;
  bool minimises = false;
};

struct SmtExportReply {
  std::string text;
};

/// The formats that the solver prints.
struct SmtExportRequest {
  using Reply = SmtExportReply;
  enum Format : uint8_t { Chc, Vmt };
  ir::System system;
  Format format = Chc;
};

struct TruthReply {
  std::optional<bool> truth;
};

/// The question of an ir::Decider.
struct TruthRequest {
  using Reply = TruthReply;
  ir::System system;
};

using WorkerRequest = std::variant<VerifyRequest, InvariantRequest, CoreRequest, SmtExportRequest,
                                   TruthRequest, GameRequest>;
using WorkerReply = std::variant<InvariantReply, CoreReply, SmtExportReply, TruthReply, GameReply>;

} // namespace lusv::backend
