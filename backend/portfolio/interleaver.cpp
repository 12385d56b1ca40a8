#include "backend/portfolio/interleaver.h"

#include "backend/portfolio/engine_table.h"
#include "ir/tuning.h"

#include <llvm/ADT/StringSwitch.h>

namespace lusv::backend {

Interleaver::Interleaver(EvidenceStore& store, llvm::ArrayRef<std::string> engines)
    : store_(store), bmc_(store) {
  const ir::System& system = store.system();
  const Profile profile =
      Theories::of(system).withIntegers(store.smt.uses(Technique::Integers)).isCircuit()
          ? Profile::Circuit
      : system.size() > tuning::mostSmallValues ? Profile::Large
                                                : Profile::Small;
  for (const EngineInfo& row : allEngines()) {
    const auto make = llvm::StringSwitch<decltype(&makeBmc)>(row.name)
                          .Case("bmc", makeBmc)
                          .Case("kind", makeKInduction)
                          .Case("backward", makeBackward)
                          .Case("pdr", makePdr)
                          .Case("ic3", makeIc3)
                          .Case("mine", makeMiner)
                          .Case("sim", makeSimulation)
                          .DefaultUnreachable("a row of the engine table has no engine");
    if (llvm::is_contained(engines, row.name))
      members_.push_back({row.name, make(store, bmc_), row.shares[static_cast<int>(profile)],
                          uint64_t{1000} * row.delay});
  }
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
