// Decides a formula of multi-modal K.
#pragma once

#include "ir/formula.h"
#include "modal/check/model.h"

#include <atomic>
#include <functional>

namespace lusv::modal {

enum class Satisfiability : uint8_t { Unknown, Satisfiable, Unsatisfiable };

/// How another thread watches a search, and ends it.
struct Control {
  std::atomic<bool> stop;
  std::atomic<uint64_t> worlds, lemmas;
};

struct Decision {
  Satisfiability answer = Satisfiability::Unknown;
  KripkeModel model; ///< The evaluator has accepted it for the formula as written.
  std::string proof; ///< If one was asked for.
};

struct SolveOptions {
  bool runsPasses = true;
  /// A proof speaks of the formula as written, so asking for one turns the passes off.
  bool wantsProof = false;
};

/// Hands over the decision before freeing the search, which can take longer than the caller would
/// wait.
void solve(const ir::Formula& formula, SolveOptions options, Control& control,
           llvm::function_ref<void(Decision)> deliver);

} // namespace lusv::modal
