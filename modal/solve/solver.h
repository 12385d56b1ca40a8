// Decides a formula of a logic of the modal cube, with any number of relations.
#pragma once

#include "ir/formula.h"
#include "modal/check/logic.h"

#include <atomic>
#include <functional>

namespace lusv::modal {

enum class Satisfiability : uint8_t { Unknown, Satisfiable, Unsatisfiable };

/// How another thread watches a search, and ends it.
struct Control {
  std::atomic<bool> stop; ///< The first search to end sets it too.
  alignas(64) std::atomic<uint64_t> worlds, lemmas;
};

struct Decision {
  Satisfiability answer = Satisfiability::Unknown;
  /// The text of a model, or of a proof if one was asked for. The checker has accepted it.
  std::string evidence;
};

struct SolveOptions {
  bool runsPasses = true;
  bool wantsProof = false;
  Logic logic;
  unsigned jobs = 1;
};

/// Hands over the decision before freeing the search, which can take longer than the caller would
/// wait. That may be on another thread. Once the caller has set `stop`, it may hand over none.
void solve(const ir::Formula& formula, SolveOptions options, Control& control,
           llvm::function_ref<void(const Decision&)> deliver);

} // namespace lusv::modal
