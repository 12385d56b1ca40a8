#include "backend/portfolio/crew.h"

#include "backend/portfolio/lineup.h"

#include <llvm/ADT/StringSwitch.h>

namespace lusv::backend {

Crew::Crew(Board& board, llvm::ArrayRef<std::string> engines) : board_(board), bmc_(board) {
  for (const LineupRow& row : lineup()) {
    const auto make = llvm::StringSwitch<decltype(&makeBmc)>(row.name)
                          .Case("bmc", makeBmc)
                          .Case("kind", makeKInduction)
                          .Case("backward", makeBackward)
                          .Case("pdr", makePdr)
                          .Case("mine", makeMiner)
                          .DefaultUnreachable("a row of the lineup has no engine");
    if (llvm::is_contained(engines, row.name))
      members_.push_back({row.name, make(board, bmc_), row.share});
  }
}

bool Crew::advance(Member& member) {
  constexpr uint64_t leastUnits = 200;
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
  std::ranges::stable_sort(members_, {}, &Member::work);
  return !board_.openTargets().empty() &&
         llvm::any_of(members_, [&](Member& member) { return advance(member); });
}

} // namespace lusv::backend
