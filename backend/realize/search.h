// Plays one part of a game. Each challenge either patches the strategy or adds a losing set, so
// the states that are left shrink towards the greatest fixpoint. Three engines find the challenges.
#pragma once

#include "backend/realize/challenger.h"
#include "backend/realize/inspection.h"
#include "backend/realize/losing.h"

namespace lusv::backend {

class GameSearch {
public:
  enum Status : uint8_t { Open, Won, Lost, Stuck };
  enum Engine : uint8_t {
    Fixpoint, ///< In any state. When there is none, the strategy wins.
    Forward,  ///< At the end of a short run, which spares the states that no run reaches.
    Induction ///< The portfolio, on the runs of the strategy. It proves it, or finds a deep one.
  };

  GameSearch(Smt& smt, Arena& arena, Part part);
  GameSearch(const GameSearch&) = delete;
  GameSearch& operator=(const GameSearch&) = delete;

  /// Gives one engine about this much work. Nothing that it finds has been checked.
  void advance(Engine engine, uint64_t units);

  bool hasGivenUp(Engine engine) const { return failures_[engine] >= tuning::gameMostFailures; }

  Status status = Open;
  Engine decidedBy = Fixpoint;
  /// Once it is won. Claims are about the game with these outputs.
  ir::ValueMap terms() const { return patches_.terms(); }
  DetachedProof proof;
  /// Once it is lost, in the arena's terms.
  Refutation refutation;
  ir::Guarantees used;

private:
  bool meet(Solver& challenge);
  bool tryGuesses();
  void exclude(Exclusion found);
  void fixpoint();
  void forward();
  void induction(uint64_t until);
  void follow(ir::Trace trace);

  Smt& smt_;
  Arena& arena_;
  const Part part_;
  Patches patches_{arena_, part_};
  Challenger anywhere_{smt_, arena_, part_, patches_}, reached_{smt_, arena_, part_, patches_};
  Responder responder_{smt_, arena_, part_, patches_};
  Exclusions excluded_{arena_, part_, responder_};
  LosingSets losing_{arena_, part_, responder_, excluded_};
  size_t guessed_ = 0;
  std::array<unsigned, 3> failures_{};

  uint32_t depth_ = 0, deepest_ = 0;
  size_t excludedAtSweep_ = 0;
  std::optional<Inspection> inspection_;
  ir::Value inspected_; ///< Stands for the strategy that it is about.
};

} // namespace lusv::backend
