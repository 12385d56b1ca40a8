#include "backend/realize/diagnosis.h"

#include "backend/realize/dead_end.h"
#include "backend/realize/decide.h"
#include "backend/smt/path.h"
#include "ir/tuning.h"

#include <set>

namespace lusv::backend {
namespace {

using ir::Guarantees;
using ir::Op;
using ir::Value;

class Diagnosis {
public:
  Diagnosis(Smt& smt, GameRequest& request, GameListener listener)
      : smt_(smt), game_(request.game), settings_(request.settings), listener_(listener) {}

  void run() {
    GameVerdict found =
        decideGame(smt_, game_, ir::allGuarantees(game_), settings_.budget.value_or(UINT64_MAX));
    if (!found.fault.empty() && !settings_.budget)
      listener_.warning("dropped evidence from " + found.engine + ": " + found.fault);
    if (found.verdict == Realizability::Unknown)
      return;
    reply_ = {found.verdict, found.engine};
    if (found.verdict == Realizability::Realizable)
      describeStrategy(found);
    else
      explain(found);
    listener_.reply(reply_, true);
  }

private:
  void keepCertificate(const GameVerdict& found) {
    if (settings_.wantsCertificate && found.certificate)
      reply_.certificate = found.certificate->script(smt_);
  }

  void describeStrategy(const GameVerdict& found) {
    keepCertificate(found);
    std::vector<Value> terms = found.strategy.terms;
    for (const ir::Claim& claim : found.strategy.proof)
      terms.push_back(claim.formula);
    if (settings_.wantsStrategy)
      reply_.strategy = detach(game_.system, terms);
    if (game_.system.assumptions.empty())
      return;
    Path path(smt_, game_.system, Path::Initial);
    path.extendTo(0, {});
    reply_.admitsRun = path.check({}) != SatResult::Unsat;
  }

  void explain(const GameVerdict& found) {
    smt_.seed = 0;
    until_ = settings_.budget ? smt_.work() + *settings_.budget : UINT64_MAX;
    reply_.conflicts.emplace_back();
    narrowTo(found);
    lookForDeadEnd(tuning::deadEndFirstBudget);
    // A conflict that the run shows is the easiest to understand.
    if (const Guarantees& stuck = reply_.deadEnd.guarantees; !stuck.empty() && stuck != found.used)
      if (const GameVerdict other = decide(stuck, tuning::conflictFirstBudget);
          other.verdict == Realizability::Unrealizable)
        narrowTo(other);
    shrink();
    lookForDeadEnd(tuning::deadEndSecondBudget);
    if (settings_.wantsAllConflicts)
      findOthers();
  }

  void lookForDeadEnd(uint64_t budget) {
    if (!settings_.wantsDeadEnd || !reply_.deadEnd.trace.inputs.empty())
      return;
    reply_.deadEnd = findDeadEnd(smt_, game_, budget).value_or(DeadEnd());
    listener_.reply(reply_, false);
  }

  /// Fewer guarantees than some that are realizable are so too.
  GameVerdict decide(const Guarantees& guarantees, uint64_t budget) {
    if (llvm::any_of(realizable_, [&](const Guarantees& known) {
          return std::ranges::includes(known, guarantees);
        }))
      return {Realizability::Realizable};
    if (smt_.work() >= until_)
      return {};
    GameVerdict found = decideGame(smt_, game_, guarantees, std::min(budget, until_ - smt_.work()));
    if (found.verdict == Realizability::Realizable)
      realizable_.push_back(guarantees);
    return found;
  }

  void narrowTo(const GameVerdict& found) {
    reply_.conflicts.back() = {found.used};
    if (reply_.conflicts.size() == 1)
      keepCertificate(found);
    listener_.reply(reply_, false);
  }

  /// Of the last conflict.
  void shrink() {
    const Guarantees& members = reply_.conflicts.back().guarantees;
    std::set<uint32_t> needed;
    for (const uint64_t budget : {tuning::conflictFirstBudget, tuning::conflictSecondBudget}) {
      for (const uint32_t member : Guarantees(members)) {
        Guarantees fewer = members;
        if (needed.contains(member) || std::erase(fewer, member) == 0)
          continue;
        const GameVerdict found = decide(fewer, budget);
        if (found.verdict == Realizability::Realizable)
          needed.insert(member);
        else if (found.verdict == Realizability::Unrealizable)
          narrowTo(found);
      }
    }
    reply_.conflicts.back().isMinimal = std::ranges::includes(needed, members);
    listener_.reply(reply_, false);
  }

  /// Tries each largest set that holds no known conflict (Liffiton et al., 2016).
  void findOthers() {
    ir::System map;
    std::vector<Value> isIn;
    isIn.reserve(game_.system.targets.size());
    for (const ir::Target& target : game_.system.targets)
      isIn.push_back(map.addInput(ir::Type::boolean(), {target.name}));
    const std::unique_ptr<Solver> untried = makeSatSolver(smt_, map);
    const Guarantees all = ir::allGuarantees(game_);
    const auto allOf = [&](const Guarantees& some) {
      std::vector<Value> flags;
      for (const uint32_t each : some)
        flags.push_back(isIn[each]);
      return flags;
    };
    bool isComplete = true;
    for (size_t known = 0;;) {
      for (; known < reply_.conflicts.size(); ++known) {
        untried->add(map.make(Op::Not, map.all(allOf(reply_.conflicts[known].guarantees))));
        isComplete &= reply_.conflicts[known].isMinimal;
      }
      if (untried->decide({}) != SatResult::Sat)
        break;
      Guarantees seed, outside;
      for (const uint32_t each : all) {
        seed.push_back(each);
        if (untried->decide(allOf(seed)) == SatResult::Sat)
          continue;
        seed.pop_back();
        outside.push_back(each);
      }
      const GameVerdict found = decide(seed, tuning::conflictSecondBudget);
      isComplete &= found.verdict != Realizability::Unknown;
      if (found.verdict != Realizability::Unrealizable) {
        untried->add(map.any(allOf(outside)));
        continue;
      }
      reply_.conflicts.emplace_back();
      narrowTo(found);
      shrink();
    }
    reply_.hasAllConflicts = isComplete;
  }

  Smt& smt_;
  ir::Game& game_;
  GameSettings settings_;
  GameListener listener_;
  GameReply reply_;
  std::vector<Guarantees> realizable_;
  uint64_t until_ = UINT64_MAX;
};

} // namespace

void answerGame(Smt& smt, GameRequest request, GameListener listener) {
  smt.seed = request.settings.seed;
  Diagnosis(smt, request, listener).run();
}

} // namespace lusv::backend
