#include "backend/engines/evidence_store.h"

#include "backend/certificate/checker.h"
#include "backend/certificate/leap.h"
#include "backend/certificate/script.h"
#include "backend/engines/optimise.h"
#include "backend/smt/decider.h"
#include "ir/cone.h"
#include "ir/replay.h"
#include "ir/tuning.h"

namespace lusv::backend {

EvidenceStore::EvidenceStore(Smt& smt, passes::Simplified problem, Settings settings,
                             Callbacks callbacks)
    : smt(smt), settings(settings), problem_(std::move(problem)),
      theories_(Theories::of(problem_.system)), callbacks_(std::move(callbacks)),
      outcomes_(problem_.system.targets.size()) {}

std::vector<uint32_t> EvidenceStore::openTargets() const {
  std::vector<uint32_t> open;
  for (uint32_t target = 0; target < outcomes_.size(); ++target)
    if (isOpen(target))
      open.push_back(target);
  return open;
}

bool EvidenceStore::isExcluded(ir::Value targetCase) const {
  return excluded_.contains(targetCase);
}

void EvidenceStore::adoptLemma(const ir::Claim& claim) {
  lemmas_.push_back(claim);
  const ir::System& simplified = problem_.system;
  const bool isConjunction = simplified.op(claim.formula) == ir::Op::And;
  for (const ir::Value conjunct :
       isConjunction ? simplified.operands(claim.formula) : llvm::ArrayRef(claim.formula))
    if (simplified.op(conjunct) == ir::Op::Not)
      excluded_.insert(simplified.operand(conjunct, 0));
}

void EvidenceStore::addLemma(const ir::Claim& claim) {
  adoptLemma(claim);
  if (callbacks_.lemma)
    callbacks_.lemma(claim);
}

void EvidenceStore::adoptSafe(uint32_t target, uint32_t steps) {
  outcomes_[target].safeSteps = std::max(outcomes_[target].safeSteps, steps);
}

void EvidenceStore::markSafe(uint32_t target, uint32_t steps) {
  adoptSafe(target, steps);
  if (callbacks_.progress)
    callbacks_.progress(target, steps);
}

void EvidenceStore::warn(const llvm::Twine& message) const {
  if (callbacks_.warning)
    callbacks_.warning(message.str());
}

void EvidenceStore::announce(uint32_t target) const {
  if (callbacks_.outcome)
    callbacks_.outcome(target, outcomes_[target]);
}

llvm::Error EvidenceStore::replay(uint32_t target, const ir::Trace& trace) {
  const ir::Target& goal = problem_.original.targets[target];
  std::vector<ir::Leap> leaps;
  llvm::Error error = ir::checkTrace(problem_.original, goal, trace, &leaps, decideHere);
  // What the tables leave open is zero, which the solver must be told.
  ir::Trace completed = leaps.empty() ? ir::Trace() : trace;
  if (!error && !leaps.empty())
    ir::record(problem_.original,
               llvm::to_vector(llvm::concat<const ir::Value>(
                   goal.cases, ir::assumptionConditions(problem_.original))),
               completed);
  for (size_t i = 0; !error && i < leaps.size(); ++i)
    error = checkLeap(smt, problem_.original, leaps[i], completed.functions);
  return error;
}

bool EvidenceStore::replays(uint32_t target, const ir::Trace& trace, llvm::StringRef engine) {
  llvm::Error error = replay(target, trace);
  if (!error)
    return true;
  // There a model may need a call that does not end, or be a formula that no table gives.
  if (theories_.arrays || theories_.isUndecidable() || isOfElements())
    return !llvm::errorToBool(std::move(error));
  warn("dropped a trace from " + engine + " for '" + problem_.original.targets[target].name +
       "', which failed its replay: " + llvm::toString(std::move(error)));
  return false;
}

void EvidenceStore::offerLongTrace(uint32_t target, const ir::Trace& trace,
                                   llvm::StringRef engine) {
  Outcome outcome{Reachability::Reachable, engine.str(), problem_.traceBack(trace)};
  if (replays(target, outcome.trace, engine))
    keepWaiting(target, std::move(outcome));
}

void EvidenceStore::tryTrace(uint32_t target, const ir::Trace& trace, llvm::StringRef engine) {
  Outcome outcome{Reachability::Reachable, engine.str(), problem_.traceBack(trace)};
  if (!llvm::errorToBool(replay(target, outcome.trace)))
    keepWaiting(target, std::move(outcome));
}

void EvidenceStore::keepWaiting(uint32_t target, Outcome outcome) {
  const uint64_t length = outcome.trace.length();
  outcome.isProvisional = true;
  if (callbacks_.outcome)
    callbacks_.outcome(target, outcome);
  waiting_[target] = {std::move(outcome), smt.work() + (length <= tuning::longestTraceWithinReach
                                                            ? tuning::shorterTracePatience
                                                            : tuning::longTracePatience)};
}

void EvidenceStore::closeLongTraces(bool all) {
  std::erase_if(waiting_, [&](const auto& entry) {
    const auto& [target, waiting] = entry;
    const bool isShortest = outcomes_[target].safeSteps + 1 >= waiting.outcome.trace.length();
    // BMC's own trace is the plainer one, so it gets its turn at the last depth too.
    if (isOpen(target) && (all || smt.work() >= waiting.untilWork)) {
      outcomes_[target] = waiting.outcome;
      outcomes_[target].isProvisional = false;
      outcomes_[target].isShortest = isShortest;
      announce(target);
    }
    return !isOpen(target);
  });
}

bool EvidenceStore::refute(uint32_t target, const ir::Trace& trace, llvm::StringRef engine,
                           bool isShortest) {
  const ir::System& original = problem_.original;
  const ir::Target& goal = original.targets[target];
  Outcome& outcome = outcomes_[target];
  const auto accept = [&](ir::Trace candidate) {
    if (!replays(target, candidate, engine))
      return false;
    outcome.trace = std::move(candidate);
    outcome.verdict = Reachability::Reachable;
    outcome.engine = engine;
    outcome.isShortest = isShortest;
    outcome.optimum = settings.objective.kind ? Optimum::Unfinished : Optimum::NotAsked;
    announce(target);
    return true;
  };
  if (!accept(problem_.traceBack(trace)))
    return false;
  if (settings.objective.kind) {
    outcome.optimum = optimise(smt, original, goal, settings.objective, trace.length(), accept);
    announce(target);
  }
  return true;
}

/// Each claim is checked once, however many targets it serves.
llvm::Error EvidenceStore::recheck(const ir::Target& target, ir::Value invariant) {
  ir::System& original = problem_.original;
  ir::Proof proof = lemmas_;
  if (invariant)
    proof.push_back({invariant});
  proof = problem_.proofBack(proof);
  const llvm::ArrayRef<ir::Claim> fresh = llvm::ArrayRef(proof).drop_front(examined_);
  const auto check = [&](llvm::ArrayRef<ir::Claim> claims, const ir::Target* excluded) {
    llvm::Error error =
        checkConditions(smt, original, conditionsFor(original, accepted_, claims, excluded));
    if (!error)
      llvm::append_range(accepted_, claims);
    return error;
  };
  llvm::Error error = check(fresh, &target);
  if (error && (invariant || smt.isLate()))
    return error;
  examined_ = proof.size();
  if (!error || fresh.empty())
    return error;
  // One wrong lemma must not spoil the others.
  for (const ir::Claim& claim : fresh)
    if (llvm::Error wrong = check(claim, nullptr))
      warn("dropped a lemma, which failed its check: " + llvm::toString(std::move(wrong)));
  llvm::consumeError(std::move(error));
  return check({}, &target);
}

bool EvidenceStore::prove(uint32_t target, llvm::StringRef engine, ir::Value invariant) {
  const ir::Target& goal = problem_.original.targets[target];
  if (callbacks_.confirm) {
    ir::Proof proof = lemmas_;
    if (invariant)
      proof.push_back({invariant});
    if (!callbacks_.confirm(target, engine, proof))
      return false;
  } else if (llvm::Error error = recheck(goal, invariant)) {
    const std::string why = llvm::toString(std::move(error));
    if (!smt.isLate())
      warn("dropped a proof from " + engine + " for '" + goal.name +
           "', which failed its check: " + why);
    return false;
  }
  if (invariant)
    addLemma({invariant});
  close(target, engine);
  return true;
}

/// The claims become no lemmas, since they may have quantifiers where the system has none.
bool EvidenceStore::tryProof(uint32_t target, llvm::ArrayRef<ir::Claim> claims,
                             llvm::StringRef engine) {
  ir::System& original = problem_.original;
  ir::Proof proof = lemmas_;
  llvm::append_range(proof, claims);
  proof = problem_.proofBack(proof);
  const llvm::ArrayRef<ir::Claim> fresh = llvm::ArrayRef(proof).drop_front(examined_);
  if (llvm::errorToBool(checkConditions(
          smt, original, conditionsFor(original, accepted_, fresh, &original.targets[target]))))
    return false;
  llvm::append_range(accepted_, fresh);
  examined_ = proof.size() - claims.size();
  close(target, engine);
  return true;
}

void EvidenceStore::close(uint32_t target, llvm::StringRef engine) {
  Outcome& outcome = outcomes_[target];
  outcome.verdict = Reachability::Unreachable;
  outcome.engine = engine;
  if (settings.wantsCertificates)
    outcome.certificate = certificateScript(smt, problem_.original, accepted_,
                                            problem_.original.targets[target], tautologies);
  announce(target);
}

} // namespace lusv::backend
