#include "backend/portfolio/tasks.h"

#include "backend/explain/core.h"
#include "backend/explain/invariant.h"
#include "backend/export/smtlib.h"

namespace lusv::backend {

void runTask(Smt& smt, Job& job, llvm::function_ref<void(const Outcome&)> report) {
  ir::System& system = job.system;
  ir::Proof proof;
  for (const std::string& claim : job.proof)
    proof.push_back(Message(claim).takeLemma(system));
  Outcome found;
  if (job.task == Job::Core)
    return findCore(smt, system, job.switches, proof, !job.settings.budget,
                    [&](std::vector<uint32_t> core, Optimum optimum) {
                      found.core = std::move(core);
                      found.optimum = optimum;
                      report(found);
                    });

  if (job.task == Job::Invariant) {
    InductiveInvariant invariant = neededLemmas(smt, system, proof);
    found.holdsOfNextState = moveToNextState(smt, system, invariant);
    found.optimum = invariant.isMinimal ? Optimum::Reached : Optimum::Unconfirmed;
    found.proof.push_back(
        Message::lemma(system, {system.boolean(true), invariant.k, invariant.distinct}).bytes());
    for (const ir::Value lemma : invariant.lemmas)
      found.proof.push_back(Message::lemma(system, {lemma}).bytes());
  } else {
    found.text = job.task == Job::WriteChc ? hornClauses(smt, system) : vmt(smt, system);
  }
  report(found);
}

} // namespace lusv::backend
