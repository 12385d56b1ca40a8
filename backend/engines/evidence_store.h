// What the engines of one process know of a problem. Evidence is handed in here, and becomes a
// verdict only once it has passed its check on the unoptimised system.
#pragma once

#include "backend/certificate/conditions.h"
#include "backend/outcome.h"
#include "backend/smt/solver.h"
#include "passes/way_back.h"

#include <llvm/ADT/DenseSet.h>

#include <functional>

namespace lusv::backend {

class EvidenceStore {
public:
  /// Each may be left empty.
  struct Callbacks {
    /// Called again for a target each time that the optimiser improves its trace.
    std::function<void(uint32_t target, const Outcome&)> outcome;
    std::function<void(uint32_t target, uint32_t safeSteps)> progress;
    std::function<void(const ir::Claim&)> lemma;
    std::function<void(const std::string&)> warning;
    /// Takes the place of the check, where the system only approximates another.
    std::function<bool(uint32_t target, llvm::StringRef engine, const ir::Proof&)> confirm;
  };

  EvidenceStore(Smt& smt, passes::Simplified problem, Settings settings, Callbacks callbacks);

  /// The simplified system, on which engines work. They may add values to it.
  ir::System& system() { return problem_.system; }
  /// Of the system as it came from the passes.
  Theories theories() const { return theories_; }
  const Outcome& outcome(uint32_t target) const { return outcomes_[target]; }
  bool isOpen(uint32_t target) const { return isOpen_[target]; }
  std::vector<uint32_t> openTargets() const;
  bool isWithinDepth(uint32_t step) const { return !settings.depth || step <= *settings.depth; }

  /// Invariants of the simplified system, each proved from those before it.
  llvm::ArrayRef<ir::Claim> lemmas() const { return lemmas_; }
  /// Whether a lemma says that this case of a target never holds.
  bool isExcluded(ir::Value targetCase) const;

  /// From the engines. The last two return whether the evidence passed.
  void addLemma(const ir::Claim& claim);
  void markSafe(uint32_t target, uint32_t steps);
  /// The trace is replayed once for all the targets, and counts only if it reaches each.
  bool refute(llvm::ArrayRef<uint32_t> targets, const ir::Trace& trace, llvm::StringRef engine,
              bool isShortest);
  /// The lemmas so far exclude the target, with the invariant if one is given. That becomes a lemma
  /// only if the proof passes, so a wrong one misleads no other engine.
  bool prove(uint32_t target, llvm::StringRef engine, ir::Value invariant = {},
             bool failsInSilence = false);
  /// Proves, with one check, the open targets that the lemmas exclude by name. Each is tried once.
  void proveExcluded(llvm::StringRef engine);
  /// A trace that may not be a shortest one. The target stays open for a while, so that BMC can
  /// find a better one.
  void offerLongTrace(uint32_t target, const ir::Trace& trace, llvm::StringRef engine);
  /// Evidence from an approximation of the system. It is no fault if that fails its check.
  void tryTrace(uint32_t target, const ir::Trace& trace, llvm::StringRef engine);
  bool tryProof(uint32_t target, llvm::ArrayRef<ir::Claim> claims, llvm::StringRef engine);
  /// The same, in the terms of the unoptimised system. Such a trace does not wait for a shorter
  /// one.
  void tryOriginalTrace(uint32_t target, ir::Trace trace, llvm::StringRef engine);
  /// Paused if some condition takes more work than that. Claims that pass are accepted.
  SatResult tryOriginalClaims(llvm::ArrayRef<ir::Claim> claims, unsigned mostUnits);
  /// Proves those of the targets that the accepted claims exclude.
  void tryAccepted(llvm::ArrayRef<uint32_t> targets, llvm::StringRef engine, unsigned mostUnits);
  bool hasLongTrace(uint32_t target) const { return waiting_.contains(target); }
  bool awaitsShorterTraces() const { return !waiting_.empty(); }
  /// Makes verdicts of the long traces that have waited long enough, or of all.
  void closeLongTraces(bool all);
  void warn(const llvm::Twine& message) const;

  /// From other processes.
  void adoptLemma(const ir::Claim& claim);
  void adoptSafe(uint32_t target, uint32_t steps);
  void drop(uint32_t target) { isOpen_[target] = false; }

  /// Forgets a trace, so that the target can be asked about at another depth.
  void reopen(uint32_t target) {
    outcomes_[target] = {};
    isOpen_[target] = true;
  }

  /// The unoptimised system, and the claims about it that have passed the check.
  ir::System& original() { return problem_.original; }
  /// What each variable of the simplified system stands for.
  const ir::ValueMap& meanings() const { return problem_.back.variables; }
  const ir::Proof& accepted() const { return accepted_; }

  Smt& smt;
  Settings settings;                  ///< The depth may rise between slices.
  std::vector<Tautology> tautologies; ///< Checked already; certificates repeat them.
  /// Where some latches are the elements of arrays at a free index: replacements under which each
  /// invariant over the latches holds too.
  std::optional<std::vector<ir::ValueMap>> instances;
  bool isOfElements() const { return instances.has_value(); }

private:
  llvm::Error recheck(const ir::Target& target, ir::Value invariant);
  ir::Target together(llvm::ArrayRef<uint32_t> targets, ir::Op junction);
  void proveTogether(llvm::ArrayRef<uint32_t> targets, llvm::StringRef engine);
  llvm::Error replay(const ir::Target& goal, const ir::Trace& trace);
  bool replays(uint32_t target, const ir::Trace& trace, llvm::StringRef engine);
  void keepWaiting(uint32_t target, Outcome outcome, bool isPatient = true);
  llvm::Error checkNearby(llvm::ArrayRef<ir::Claim> claims, const ir::Target* target,
                          unsigned mostUnits);
  void close(uint32_t target, llvm::StringRef engine);
  void announce(uint32_t target);

  passes::Simplified problem_;
  Theories theories_;
  Callbacks callbacks_;
  std::vector<Outcome> outcomes_;
  std::vector<char> isOpen_, wasExcluded_;
  struct Waiting {
    Outcome outcome;
    uint64_t sinceWork;
    uint32_t sinceSteps; ///< How far BMC had got by then.
    bool isPatient;
  };
  std::map<uint32_t, Waiting> waiting_;
  ir::Proof lemmas_;
  llvm::DenseSet<ir::Value> excluded_;
  ir::Proof accepted_;  ///< Claims about the original that have passed the check.
  size_t examined_ = 0; ///< How many claims about the original have had it.
};

} // namespace lusv::backend
