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
      outcomes_(problem_.system.targets.size()), isOpen_(outcomes_.size(), true),
      wasExcluded_(outcomes_.size()) {}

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

void EvidenceStore::announce(uint32_t target) {
  drop(target);
  if (callbacks_.outcome)
    callbacks_.outcome(target, outcomes_[target]);
}

/// A target of the original that is reached where all of these are, or where any is.
ir::Target EvidenceStore::together(llvm::ArrayRef<uint32_t> targets, ir::Op junction) {
  ir::System& original = problem_.original;
  std::vector<ir::Value> reached;
  for (const uint32_t target : targets)
    reached.push_back(original.any(original.targets[target].cases));
  return {"", {junction == ir::Op::And ? original.all(reached) : original.any(reached)}};
}

llvm::Error EvidenceStore::replay(const ir::Target& goal, const ir::Trace& trace) {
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
  llvm::Error error = replay(problem_.original.targets[target], trace);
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
  if (!llvm::errorToBool(replay(problem_.original.targets[target], outcome.trace)))
    keepWaiting(target, std::move(outcome));
}

void EvidenceStore::tryOriginalTrace(uint32_t target, ir::Trace trace, llvm::StringRef engine) {
  if (!llvm::errorToBool(replay(problem_.original.targets[target], trace)))
    keepWaiting(target, {Reachability::Reachable, engine.str(), std::move(trace)}, false);
}

void EvidenceStore::keepWaiting(uint32_t target, Outcome outcome, bool isPatient) {
  if (hasLongTrace(target) && waiting_.at(target).outcome.trace.length() <= outcome.trace.length())
    return;
  outcome.shortening = Shortening::Brief;
  if (callbacks_.outcome)
    callbacks_.outcome(target, outcome);
  waiting_[target] = {std::move(outcome), smt.work(), outcomes_[target].safeSteps, isPatient};
  closeLongTraces(!settings.wantsShortTraces);
}

void EvidenceStore::closeLongTraces(bool all) {
  const uint64_t now = smt.work();
  std::erase_if(waiting_, [&](auto& entry) {
    auto& [target, waiting] = entry;
    if (!isOpen(target))
      return true;
    const uint64_t length = waiting.outcome.trace.length(), spent = now - waiting.sinceWork;
    const uint64_t safe = outcomes_[target].safeSteps;
    const bool isShortest = safe + 1 >= length;
    // BMC's own trace is the plainer one, so it gets a brief turn at the last depth too.
    const bool isBrief = spent < tuning::briefTracePatience && length > 1;
    const bool isWithinReach =
        waiting.isPatient && !isShortest && length <= tuning::longestTraceWithinReach &&
        spent + spent / (safe - waiting.sinceSteps + 1) * (length - safe) / 2 <
            tuning::shorterTracePatience;
    if (isBrief && !all)
      return false;
    if (all || !isWithinReach) {
      outcomes_[target] = std::move(waiting.outcome);
      outcomes_[target].shortening = Shortening::Over;
      outcomes_[target].isShortest = isShortest;
      announce(target);
    } else if (std::exchange(waiting.outcome.shortening, Shortening::Patient) ==
                   Shortening::Brief &&
               callbacks_.outcome) {
      callbacks_.outcome(target, waiting.outcome);
    }
    return !isOpen(target);
  });
}

bool EvidenceStore::refute(llvm::ArrayRef<uint32_t> targets, const ir::Trace& trace,
                           llvm::StringRef engine, bool isShortest) {
  if (targets.size() > 1) {
    const Outcome shared{Reachability::Reachable, engine.str(), problem_.traceBack(trace),
                         isShortest};
    if (settings.objective.kind ||
        llvm::errorToBool(replay(together(targets, ir::Op::And), shared.trace)))
      return false;
    for (const uint32_t target : targets) {
      outcomes_[target] = shared;
      announce(target);
    }
    return true;
  }
  const uint32_t target = targets[0];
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

bool EvidenceStore::prove(uint32_t target, llvm::StringRef engine, ir::Value invariant,
                          bool failsInSilence) {
  const ir::Target& goal = problem_.original.targets[target];
  if (callbacks_.confirm) {
    ir::Proof proof = lemmas_;
    if (invariant)
      proof.push_back({invariant});
    if (!callbacks_.confirm(target, engine, proof))
      return false;
  } else if (llvm::Error error = recheck(goal, invariant)) {
    const std::string why = llvm::toString(std::move(error));
    if (!smt.isLate() && !failsInSilence)
      warn("dropped a proof from " + engine + " for '" + goal.name +
           "', which failed its check: " + why);
    return false;
  }
  if (invariant)
    addLemma({invariant});
  close(target, engine);
  return true;
}

void EvidenceStore::proveExcluded(llvm::StringRef engine) {
  std::vector<uint32_t> targets = openTargets();
  llvm::erase_if(targets, [&](uint32_t target) {
    return !llvm::all_of(problem_.system.targets[target].cases, [&](ir::Value each) {
      return isExcluded(each);
    }) || std::exchange(wasExcluded_[target], true);
  });
  if (!targets.empty())
    proveTogether(targets, engine);
}

void EvidenceStore::proveTogether(llvm::ArrayRef<uint32_t> targets, llvm::StringRef engine) {
  if (targets.size() == 1) {
    prove(targets[0], engine);
  } else if (callbacks_.confirm || theories_.isUndecidable() ||
             llvm::errorToBool(recheck(together(targets, ir::Op::Or), {}))) {
    proveTogether(targets.take_front(targets.size() / 2), engine);
    proveTogether(targets.drop_front(targets.size() / 2), engine);
  } else {
    for (const uint32_t target : targets)
      close(target, engine);
  }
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

/// A condition that is refuted with fewer premises is refuted with all, so those that read other
/// variables are left out at first. Distinct states need every assumption.
llvm::Error EvidenceStore::checkNearby(llvm::ArrayRef<ir::Claim> claims, const ir::Target* target,
                                       unsigned mostUnits) {
  ir::System& original = problem_.original;
  std::vector<ir::Value> roots;
  for (const ir::Claim& claim : claims)
    roots.push_back(claim.formula);
  if (target)
    llvm::append_range(roots, target->cases);
  const std::vector<bool> isNear = ir::readsOnly(original, ir::fullCone(original, roots));
  ir::Proof proved;
  llvm::copy_if(accepted_, std::back_inserter(proved),
                [&](const ir::Claim& claim) { return isNear[claim.formula.id]; });
  const Conditions near = conditionsFor(original, proved, claims, target, {}, &isNear);
  if (llvm::none_of(claims, [](const ir::Claim& claim) { return claim.distinct; }) &&
      !llvm::errorToBool(checkConditions(smt, original, near, mostUnits)))
    return llvm::Error::success();
  return checkConditions(smt, original, conditionsFor(original, accepted_, claims, target),
                         mostUnits);
}

SatResult EvidenceStore::tryOriginalClaims(llvm::ArrayRef<ir::Claim> claims, unsigned mostUnits) {
  const uint64_t before = smt.work();
  if (llvm::errorToBool(checkNearby(claims, nullptr, mostUnits)))
    return smt.work() - before < mostUnits ? SatResult::Sat : SatResult::Paused;
  llvm::append_range(accepted_, claims);
  return SatResult::Unsat;
}

void EvidenceStore::tryAccepted(llvm::ArrayRef<uint32_t> targets, llvm::StringRef engine,
                                unsigned mostUnits) {
  if (targets.empty())
    return;
  const ir::Target any = together(targets, ir::Op::Or);
  if (!llvm::errorToBool(checkNearby({}, &any, mostUnits))) {
    for (const uint32_t target : targets)
      close(target, engine);
  } else if (targets.size() > 1) {
    tryAccepted(targets.take_front(targets.size() / 2), engine, mostUnits);
    tryAccepted(targets.drop_front(targets.size() / 2), engine, mostUnits);
  }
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
