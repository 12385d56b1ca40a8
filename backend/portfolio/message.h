// What the scheduler and a worker say to each other, after the request.
#pragma once

#include "backend/portfolio/request.h"

namespace lusv::backend {

/// A claim about the simplified system.
struct LemmaFound {
  DetachedClaim claim;
};

/// No run of this many steps, or fewer, reaches the target.
struct DepthReached {
  uint32_t target = 0, safeSteps = 0;
};

/// The target needs no more work.
struct TargetClosed {
  uint32_t target = 0;
};

struct OutcomeFound {
  uint32_t target = 0;
  Outcome outcome;
};

struct ReplyFound {
  WorkerReply reply;
  bool isFinal = true; ///< Otherwise it is the best so far.
};

struct WorkerWarning {
  std::string text;
};

/// The worker has nothing to do, after this many updates.
struct WorkerIdle {
  uint64_t updates = 0;
};

/// More claims about the unoptimised system have passed the check, with Settings::reportsClaims.
struct ClaimsChecked {
  DetachedProof claims;
};

/// To a worker: forget the request. From it: all that follows is about the next one.
struct Dismissed {};

/// To a worker.
using WorkerUpdate = std::variant<LemmaFound, DepthReached, TargetClosed, Dismissed>;
/// From a worker.
using WorkerEvent = std::variant<LemmaFound, DepthReached, OutcomeFound, ReplyFound, WorkerWarning,
                                 WorkerIdle, ClaimsChecked, Dismissed>;

} // namespace lusv::backend
