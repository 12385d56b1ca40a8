#include "backend/portfolio/interleaver.h"

#include "backend/portfolio/engine_table.h"
#include "backend/portfolio/side_search.h"
#include "ir/tuning.h"

#include <llvm/ADT/StringSwitch.h>

namespace lusv::backend {

Interleaver::Interleaver(EvidenceStore& store, llvm::ArrayRef<std::string> engines)
    : store_(store), bmc_(store) {
  const ir::System& system = store.system();
  const Profile profile =
      store.theories().withIntegers(store.smt.uses(Technique::Integers)).isCircuit()
          ? Profile::Circuit
      : system.size() > tuning::mostSmallValues ? Profile::Large
                                                : Profile::Small;
  const bool hasBinders = store.theories().isUndecidable();
  const bool hasElements =
      llvm::any_of(system.latches(), [&](ir::Value latch) { return system.type(latch).isArray(); });
  std::vector<std::string> aside;
  unsigned shareAside = 0;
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
    if (!hasBinders || row.takesBinders)
      members_.push_back({row.name, make(store, bmc_), share, uint64_t{1000} * row.delay});
    if (hasBinders || (hasElements && !row.takesBinders && row.name != "sim")) {
      aside.push_back(row.name.str());
      shareAside += share;
    }
  }
  if (store.isOfElements())
    return;
  if (hasBinders && llvm::is_contained(engines, "bmc") && store.smt.uses(Technique::Small))
    members_.push_back({"bmc", makeSideSearch(store, atSmallSizes, {"bmc"}), members_[0].share});
  if (!aside.empty() && store.smt.uses(Technique::Elements))
    members_.push_back({"elements", makeSideSearch(store, atFreeIndices, aside), shareAside});
}

bool Interleaver::advance(Member& member) {
  const uint64_t before = store_.smt.work();
  try {
    if (!member.engine || !member.engine->advance())
      return false;
  } catch (const std::exception& error) {
    store_.warn("engine " + member.name + " stopped: " + error.what());
    member.engine.reset();
  }

  member.work += (store_.smt.work() - before + tuning::unitsPerSlice) / member.share;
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
