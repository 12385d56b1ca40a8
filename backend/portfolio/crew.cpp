#include "backend/portfolio/crew.h"

#include "backend/portfolio/lineup.h"

#include <llvm/ADT/StringSwitch.h>

namespace lusv::backend {

constexpr uint64_t leastUnits = 200;

Crew::Crew(Board& board, llvm::ArrayRef<std::string> engines) : board_(board), bmc_(board) {
  constexpr size_t mostSmallValues = 600;
  const ir::System& system = board.system();
  const Profile profile =
      Theories::of(system).withIntegers(board.smt.uses(Technique::Integers)).isCircuit()
          ? Profile::Circuit
      : system.size() > mostSmallValues ? Profile::Large
                                        : Profile::Small;
  for (const LineupRow& row : lineup()) {
    const auto make = llvm::StringSwitch<decltype(&makeBmc)>(row.name)
                          .Case("bmc", makeBmc)
                          .Case("kind", makeKInduction)
                          .Case("backward", makeBackward)
                          .Case("pdr", makePdr)
                          .Case("ic3", makeIc3)
                          .Case("mine", makeMiner)
                          .Case("sim", makeSimulation)
                          .DefaultUnreachable("a row of the lineup has no engine");
    if (llvm::is_contained(engines, row.name))
      members_.push_back({row.name, make(board, bmc_), row.shares[static_cast<int>(profile)],
                          uint64_t{1000} * row.delay});
  }
}

bool Crew::advance(Member& member) {

  const uint64_t before = board_.smt.work();
  try {
    if (!member.engine || !member.engine->advance())
      return false;
  } catch (const std::exception& error) {
    board_.warn("engine " + member.name + " stopped: " + error.what());
    member.engine.reset();
  }

  member.work += (board_.smt.work() - before + leastUnits) / member.share;
  return true;
}

bool Crew::advance() {
  if (board_.awaitsShorterTraces()) {
    board_.smt.charge(leastUnits);
    board_.closeLongTraces(!bmc_.advance("bmc"));
    return true;
  }
  std::ranges::stable_sort(members_, {}, &Member::work);
  return !board_.openTargets().empty() &&
         llvm::any_of(members_, [&](Member& member) { return advance(member); });
}

} // namespace lusv::backend
