// The settings of a verification, and what it finds for each target.
#pragma once

#include "backend/detached.h"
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
  bool wantsProofs = false;
  std::optional<uint64_t> budget; ///< The most work that a worker does, in Z3's units.
  bool wantsShortTraces = true;
  bool reportsClaims = false;
  bool sharesTime = false; ///< Engines take turns by the clock, so a run does not repeat.
  uint32_t seed = 0;       ///< Workers with the same engines differ by it.
};

/// Evidence about some other version of the unoptimised system, which is worth trying first.
struct Hints {
  DetachedProof claims;
  std::vector<ir::Trace> traces;
};

/// How a trace that may not be a shortest one stands.
enum class Shortening : uint8_t {
  Over,
  Brief,   ///< A shorter one is likely to come before anyone could read this one.
  Patient, ///< One may come later.
};

enum class Reachability : uint8_t { Unknown, Reachable, Unreachable };

enum class Optimum : uint8_t {
  NotAsked,
  Unfinished, ///< The best trace so far.
  Reached,
  Unbounded,
  Unattained, ///< Traces come ever closer to a bound that none meets.
  Unconfirmed ///< The solver could not show that no trace is better.
};

/// A line of the tree of next steps that shows why a modal property fails.
struct TreeLine {
  uint32_t depth = 0;
  bool isStep = false; ///< A next step gives the formula that truth value. Otherwise none does.
  bool truth = false;
  DetachedTerms formula;
  std::vector<std::vector<ir::Scalar>> inputs; ///< Of the step, or of each of a run of them.
  /// If it has a root, no run of steps does: the next state is in this set, which none leaves.
  DetachedTerms trap;
  uint32_t relation = 1; ///< Of those steps.
};

/// What is known of one target of the unoptimised system. A verdict here has passed its check.
struct Outcome {
  Reachability verdict = Reachability::Unknown;
  std::string engine;
  ir::Trace trace;
  bool isShortest = false;
  Shortening shortening = Shortening::Over;
  Optimum optimum = Optimum::NotAsked;
  std::string certificate;
  uint32_t safeSteps = 0; ///< No run of this many steps, or fewer, reaches the target.
  DetachedProof proof;    ///< With Settings::wantsProofs.
  std::vector<TreeLine> tree;
};

} // namespace lusv::backend
