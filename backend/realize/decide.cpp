#include "backend/realize/decide.h"

#include "backend/realize/search.h"
#include "ir/tuning.h"

#include <list>

namespace lusv::backend {
namespace {

using ir::Value;

GameVerdict judged(llvm::Expected<GameCertificate> certificate, Realizability verdict) {
  if (!certificate)
    return {.fault = llvm::toString(certificate.takeError())};
  return {.verdict = verdict, .certificate = std::move(*certificate)};
}

Refutation movedTo(ir::System& system, const Arena& arena, Refutation refutation) {
  std::vector<Value*> places;
  for (LosingSet& set : refutation.sets) {
    places.push_back(&set.states);
    if (set.rank)
      places.push_back(&set.rank);
    for (Value& term : llvm::make_second_range(set.inputs))
      places.push_back(&term);
  }
  const std::vector<Value> images =
      moved(arena.system, llvm::to_vector(llvm::make_pointee_range(places)), system);
  for (const auto [place, image] : llvm::zip(places, images))
    *place = image;
  return refutation;
}

class Rounds {
public:
  Rounds(Smt& smt, Arena& arena) : smt_(smt), arena_(arena) {
    searches.emplace_back(smt, arena, arena.whole());
  }

  /// Until one part is lost, or none is open. Most games end before they are worth taking apart.
  void play(uint64_t budget) {
    const uint64_t start = smt_.work();
    for (uint64_t units = tuning::gameFirstRound; smt_.work() - start < budget;
         units += units / 2) {
      const size_t open = std::ranges::count(searches, GameSearch::Open, &GameSearch::status);
      if (open == 0)
        return;
      for (GameSearch& search : searches) {
        takeTurns(search, std::max(units / open, tuning::gameFirstRound / 4));
        if (search.status == GameSearch::Lost)
          return;
      }
      if (units == tuning::gameFirstRound && searches.front().status != GameSearch::Won)
        split();
    }
  }

  std::list<GameSearch> searches;

private:
  /// A worker that is alone has seed 0. Of two, the one with seed 2 has only the fixpoint.
  void takeTurns(GameSearch& search, uint64_t units) const {
    if (smt_.seed != 1)
      search.advance(GameSearch::Fixpoint, units);
    if (smt_.seed == 2 && !search.hasGivenUp(GameSearch::Fixpoint))
      return;
    search.advance(GameSearch::Forward, smt_.seed == 1 ? units : units / 4);
    if (smt_.seed == 1)
      search.advance(GameSearch::Fixpoint, units / 4);
    search.advance(GameSearch::Induction, smt_.seed == 1 ? units : units / 4);
  }

  void split() {
    std::vector<Part> parts = arena_.parts();
    if (parts.size() < 2)
      return;
    searches.clear();
    for (Part& part : parts)
      searches.emplace_back(smt_, arena_, std::move(part));
  }

  Smt& smt_;
  Arena& arena_;
};

std::string nameOf(GameSearch::Engine engine) {
  return std::array{"fixpoint", "forward", "induction"}[engine];
}

} // namespace

GameVerdict judge(Smt& smt, const ir::Game& game, const ir::Guarantees& guarantees,
                  Strategy strategy, unsigned mostUnits) {
  GameVerdict result =
      judged(checkEvidence(smt, game, guarantees, strategy, mostUnits), Realizability::Realizable);
  result.strategy = std::move(strategy);
  return result;
}

GameVerdict judge(Smt& smt, const ir::Game& game, const ir::Guarantees& guarantees,
                  const Refutation& refutation, unsigned mostUnits) {
  GameVerdict result = judged(checkEvidence(smt, game, guarantees, refutation, mostUnits),
                              Realizability::Unrealizable);
  result.used = guarantees;
  return result;
}

GameVerdict decideGame(Smt& smt, ir::Game& game, const ir::Guarantees& guarantees,
                       uint64_t budget) {
  Arena arena(game, guarantees);
  Rounds rounds(smt, arena);
  rounds.play(budget);
  const unsigned mostUnits = std::min<uint64_t>(budget, UINT32_MAX);
  if (const auto lost = std::ranges::find(rounds.searches, GameSearch::Lost, &GameSearch::status);
      lost != rounds.searches.end()) {
    GameVerdict result = judge(smt, game, arena.withDefining(lost->used),
                               movedTo(game.system, arena, lost->refutation), mostUnits);
    result.engine = nameOf(lost->decidedBy);
    return result;
  }
  ir::ValueMap terms;
  Strategy strategy;
  GameSearch::Engine engine = GameSearch::Fixpoint;
  for (const GameSearch& search : rounds.searches) {
    if (search.status != GameSearch::Won)
      return {};
    terms.insert_range(search.terms());
    llvm::append_range(strategy.proof, attachProof(game.system, search.proof));
    engine = std::max(engine, search.decidedBy);
  }
  strategy.terms = moved(arena.system, arena.completed(std::move(terms)), game.system);
  GameVerdict result = judge(smt, game, guarantees, std::move(strategy), mostUnits);
  result.engine = nameOf(engine);
  return result;
}

} // namespace lusv::backend
