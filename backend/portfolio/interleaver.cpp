#include "backend/portfolio/interleaver.h"

#include "backend/engines/recall.h"
#include "backend/portfolio/callee_search.h"
#include "backend/portfolio/engine_table.h"
#include "backend/portfolio/side_search.h"
#include "ir/tuning.h"

#include <llvm/ADT/StringSwitch.h>

namespace lusv::backend {
namespace {

constexpr uint64_t cheapSlice = 5 * tuning::unitsPerSlice;

/// The slices that an engine gets before the others start.
unsigned headStart(EvidenceStore& store, llvm::StringRef engine) {
  constexpr unsigned manyTargets = 200, firstInduction = 5;
  // The search for vacuity mostly needs one induction or one long run, which are free of its
  // budget. A costly slice counts as several.
  if (store.settings.budget)
    return engine == "bmc" ? 2 * tuning::vacuityDepth : engine == "kind" ? 4 * firstInduction : 0;
  // Many properties are mostly inductive together.
  return engine == "kind" && store.system().targets.size() >= manyTargets ? firstInduction : 0;
}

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
          {row.name, make(store, bmc_), share, uint64_t{1000} * delay, headStart(store, row.name)});
    if (hasBinders || (hasElements && !row.takesBinders && row.name != "sim")) {
      aside.push_back(row.name.str());
      shareAside += share;
    }
  }
  if (store.settings.budget)
    std::ranges::stable_partition(members_, [](const Member& each) { return each.name == "kind"; });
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
  const uint64_t spent = effort(store_) - before;
  if (member.freeSlices == 0 && store_.openTargets().size() == open)
    member.work += (spent + tuning::unitsPerSlice) / member.share;
  const bool countsWork = store_.settings.budget.has_value();
  const uint64_t used =
      std::min<uint64_t>(member.freeSlices, 1 + (countsWork ? spent / cheapSlice : 0));
  member.freeSlices -= used;
  if (countsWork)
    *store_.settings.budget += std::min(spent, used * cheapSlice);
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
