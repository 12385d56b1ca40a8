#include "backend/portfolio/interleaver.h"

#include "backend/engines/recall.h"
#include "backend/portfolio/callee_search.h"
#include "backend/portfolio/engine_table.h"
#include "backend/portfolio/side_search.h"
#include "ir/tuning.h"

#include <llvm/ADT/StringSwitch.h>

namespace lusv::backend {
namespace {

Profile profileOf(EvidenceStore& store) {
  constexpr size_t fewLatches = 4;
  const Theories theories = store.theories().withIntegers(store.smt.uses(Technique::Integers));
  if (theories.isCircuit())
    return Profile::Circuit;
  if (store.system().size() > tuning::mostSmallValues)
    return store.system().latches().size() <= fewLatches ? Profile::Table : Profile::Large;
  return theories.asIntegers ? Profile::Wrapping : Profile::Small;
}

} // namespace

uint64_t effort(EvidenceStore& store) {
  return store.settings.sharesTime
             ? std::clock() * tuning::unitsPerMillisecond / (CLOCKS_PER_SEC / 1000)
             : store.smt.work();
}

Interleaver::Interleaver(EvidenceStore& store, llvm::ArrayRef<std::string> engines, Hints hints)
    : store_(store), bmc_(store) {
  const ir::System& system = store.system();
  const Profile profile = profileOf(store);
  const bool hasBinders = store.theories().isUndecidable();
  const bool hasElements =
      llvm::any_of(system.latches(), [&](ir::Value latch) { return system.type(latch).isArray(); });
  // Many properties are mostly inductive together, so `kind` tries that before the others start.
  constexpr unsigned manyTargets = 200, headStart = 5;
  std::vector<std::string> aside;
  unsigned shareAside = 0, shares = 0;
  for (const EngineInfo& row : allEngines()) {
    if (!llvm::is_contained(engines, row.name))
      continue;
    const auto make = llvm::StringSwitch<decltype(&makeBmc)>(row.name)
                          .Case("bmc", makeBmc)
                          .Case("kind", makeKInduction)
                          .Case("backward", makeBackward)
                          .Case("pdr", makePdr)
                          .Case("ic3", makeIc3)
                          .Case("mine", makeMiner)
                          .Case("sim", makeSimulation)
                          .DefaultUnreachable("a row of the engine table has no engine");
    const unsigned share = row.shares[static_cast<int>(profile)];
    shares += share;
    // A query with products may never return, so guessing goes first.
    const unsigned delay = !store.theories().nonlinear ? row.delay
                           : row.name == "sim"         ? 0
                                                       : row.delay + 2;
    if (!hasBinders || row.takesBinders)
      members_.push_back(
          {row.name, make(store, bmc_), share, uint64_t{1000} * delay,
           row.name == "kind" && system.targets.size() >= manyTargets ? headStart : 0});
    if (hasBinders || (hasElements && !row.takesBinders && row.name != "sim")) {
      aside.push_back(row.name.str());
      shareAside += share;
    }
  }
  if (store.isOfElements())
    return;
  if (!hints.claims.empty() || !hints.traces.empty())
    members_.insert(members_.begin(),
                    {"cache", makeRecall(store, std::move(hints)), tuning::recallShare * shares});
  if (std::vector<std::string> provers = engines; store.smt.uses(Technique::Callees)) {
    std::erase_if(provers, [](const std::string& name) { return name == "bmc" || name == "sim"; });
    if (!provers.empty())
      members_.push_back({"callees", makeCalleeSearch(store, provers), tuning::calleeShare * shares,
                          tuning::calleeDelay / shares});
  }
  if (hasBinders && llvm::is_contained(engines, "bmc") && store.smt.uses(Technique::Small))
    members_.push_back({"bmc", makeSideSearch(store, atSmallSizes, {"bmc"}), members_[0].share});
  if (!aside.empty() && store.smt.uses(Technique::Elements))
    members_.push_back({"elements", makeSideSearch(store, atFreeIndices, aside), shareAside});
}

bool Interleaver::advance(Member& member) {
  const uint64_t before = effort(store_);
  const size_t open = store_.openTargets().size();
  try {
    if (!member.engine || !member.engine->advance())
      return false;
  } catch (const std::exception& error) {
    store_.warn("engine " + member.name + " stopped: " + error.what());
    member.engine.reset();
  }

  // An engine that is deciding targets keeps its turn.
  if (member.freeSlices > 0)
    --member.freeSlices;
  else if (store_.openTargets().size() == open)
    member.work += (effort(store_) - before + tuning::unitsPerSlice) / member.share;
  return true;
}

bool Interleaver::advance() {
  if (store_.awaitsShorterTraces()) {
    store_.smt.charge(tuning::unitsPerSlice);
    store_.closeLongTraces(!bmc_.advance("bmc"));
    return true;
  }
  std::ranges::stable_sort(members_, {}, &Member::work);
  return !store_.openTargets().empty() &&
         llvm::any_of(members_, [&](Member& member) { return advance(member); });
}

} // namespace lusv::backend
