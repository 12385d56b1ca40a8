// What is asked of the back end, and what it answers.
#pragma once

#include "backend/technique.h"
#include "ir/trace.h"

namespace lusv::backend {

/// Which counterexample to prefer among the shortest.
struct Objective {
  enum Kind : uint8_t { None, Minimize, Maximize, Smooth };
  Kind kind = None;
  ir::Value stream; ///< Read at the last step.
  bool isUnsigned = false;
};

struct Settings {
  std::optional<uint32_t> depth; ///< The last step to look at.
  bool wantsCertificates = false;
  Objective objective;
  Techniques techniques;
};

enum class Verdict : uint8_t { Unknown, Reachable, Unreachable };

enum class Optimum : uint8_t {
  NotAsked,
  Unfinished, ///< The best trace so far.
  Reached,
  Unbounded,
  Unattained, ///< Traces come ever closer to a bound that none meets.
  Unconfirmed ///< The solver could not show that no trace is better.
};

/// What is known of one target of the unoptimised system. A verdict here has passed its check.
struct Outcome {
  Verdict verdict = Verdict::Unknown;
  std::string engine;
  ir::Trace trace;
  bool isShortest = false;
  bool isProvisional = false; ///< The trace stands unless a shorter one is found soon.
  Optimum optimum = Optimum::NotAsked;
  std::string certificate;
  uint32_t safeSteps = 0; ///< No run of this many steps, or fewer, reaches the target.
};

} // namespace lusv::backend
