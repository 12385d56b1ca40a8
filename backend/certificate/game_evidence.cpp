#include "backend/certificate/game_evidence.h"

#include "backend/certificate/checker.h"
#include "backend/certificate/script.h"
#include "ir/cone.h"
#include "ir/translate.h"

#include <llvm/ADT/DenseSet.h>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;
using Formula = PredicateFormula;

bool readsAny(const ir::System& system, llvm::ArrayRef<Value> terms,
              llvm::ArrayRef<Value> variables) {
  const llvm::DenseSet<Value> forbidden(variables.begin(), variables.end());
  return llvm::any_of(ir::stepCone(system, terms),
                      [&](Value each) { return forbidden.contains(each); });
}

ir::Target anyBreach(const ir::Game& game, const ir::Guarantees& guarantees) {
  ir::Target target{"contract", {game.breach(0)}};
  for (const uint32_t guarantee : guarantees)
    target.cases.push_back(game.breach(guarantee));
  return target;
}

llvm::Expected<GameCertificate> check(Smt& smt, const ir::Game& game, GameCertificate certificate,
                                      unsigned mostUnits) {
  if (readsAny(game.system, ir::assumptionConditions(game.system), game.outputValues()))
    return llvm::createStringError("an assumption reads an output");
  if (llvm::Error error =
          checkConditions(smt, certificate.system, certificate.conditions, mostUnits))
    return error;
  return certificate;
}

class RefutationWriter {
public:
  RefutationWriter(ir::System& system, const ir::Target& breach, const Refutation& refutation)
      : system_(system), refutation_(refutation) {
    std::vector<Value> roots;
    for (const LosingSet& set : refutation.sets) {
      roots.insert(roots.end(), {set.states, set.rank ? set.rank : set.states});
      for (const auto& [input, term] : set.inputs)
        roots.insert(roots.end(), {input, term});
    }
    result = vocabularyFor(system, roots, breach);
    for (const Value latch : result.latches)
      nexts_[latch] = system.next(latch);
    for (const Value input : result.inputs)
      nexts_[input] = input;
    result.groups.emplace_back();
    for (const LosingSet& set : refutation.sets)
      force(set);
    result.groups[0][0].premises = {{Formula::Atom, {}, Conditions::Trans, 0, 0, 1}};
    start();
  }

  Conditions result;

private:
  static Formula at(uint32_t predicate, uint32_t step) {
    return {Formula::Atom, {}, predicate, step, step};
  }
  static Formula no(Formula formula) { return {Formula::Not, {std::move(formula)}}; }

  uint32_t define(std::string name, std::vector<Value> conjuncts, bool readsInputs) {
    result.predicates.push_back({std::move(name), std::move(conjuncts), {}, readsInputs});
    return result.predicates.size() - 1;
  }

  void force(const LosingSet& set) {
    const std::string number = std::to_string(sets_.size() + 1);
    std::vector<Value> picks;
    picks.reserve(set.inputs.size());
    for (const auto& [input, term] : set.inputs)
      picks.push_back(system_.make(Op::Eq, {input, term}));
    const uint32_t own = define("Lose" + number, {set.states}, false);
    Formula outcomes{Formula::Or, {at(Conditions::Bad, 0)}};
    for (const uint32_t earlier : set.into)
      outcomes.parts.push_back(at(sets_[earlier], 1));
    if (set.rank) {
      const auto constant = [&](int n) {
        return system_.makeConstant(ir::Scalar::ofInteger(system_.type(set.rank), n));
      };
      const Value later = ir::translate(system_, set.rank, system_, nexts_);
      const uint32_t falls =
          define("Falls" + number,
                 {system_.make(Op::Le, {constant(0), set.rank}),
                  system_.make(Op::Le, {system_.make(Op::Add, {later, constant(1)}), set.rank})},
                 true);
      outcomes.parts.push_back({Formula::And, {at(own, 1), at(falls, 0)}});
    }
    const Formula wins{Formula::And, {at(Conditions::Assume, 0), outcomes}};
    result.groups[0].push_back(
        {"from Lose" + number + ", Move" + number + " is allowed and leaves no way out",
         {},
         {Formula::And, {at(own, 0), at(define("Move" + number, picks, true), 0), no(wins)}}});
    sets_.push_back(own);
  }

  void start() {
    std::vector<Value> choices = ir::tableEquations(system_, refutation_.start.functions);
    for (const Value latch : result.latches)
      choices.push_back(system_.make(
          Op::Eq,
          {latch, system_.init(latch)
                      ? system_.init(latch)
                      : system_.makeConstant(refutation_.start.initial[system_.index(latch)])}));
    result.groups.push_back({{"Start is in Init and in the last of these sets",
                              {at(define("Start", choices, false), 0)},
                              no({Formula::And, {at(Conditions::Init, 0), at(sets_.back(), 0)}})}});
  }

  ir::System& system_;
  const Refutation& refutation_;
  ir::ValueMap nexts_;
  std::vector<uint32_t> sets_; ///< Their predicates.
};

/// What the conditions take for granted: each move exists, is the environment's to make, and is
/// made before the component's; and no set rests on itself but by its rank.
bool isWellFormed(const ir::Game& game, const Refutation& refutation) {
  const ir::System& system = game.system;
  const std::vector<Value> outputs = game.outputValues();
  std::vector<Value> ofState;
  for (const auto [number, set] : llvm::enumerate(refutation.sets)) {
    llvm::DenseSet<Value> taken(outputs.begin(), outputs.end());
    ofState.insert(ofState.end(), {set.states, set.rank ? set.rank : set.states});
    for (const auto& [input, term] : set.inputs) {
      if (system.op(input) != Op::Input || !taken.insert(input).second)
        return false;
      ofState.push_back(term);
    }
    if ((set.rank && !system.type(set.rank).isExact()) ||
        llvm::any_of(set.into, [own = number](uint32_t other) { return other >= own; }))
      return false;
  }
  return !refutation.sets.empty() && !readsAny(system, ofState, system.inputs());
}

} // namespace

std::string GameCertificate::script(Smt& smt) const {
  return conditionsScript(smt, system, conditions, preamble);
}

llvm::Expected<GameCertificate> checkEvidence(Smt& smt, const ir::Game& game,
                                              const ir::Guarantees& guarantees,
                                              const Strategy& strategy, unsigned mostUnits) {
  const std::vector<Value> outputs = game.outputValues();
  if (strategy.terms.size() != outputs.size() || readsAny(game.system, strategy.terms, outputs))
    return llvm::createStringError("an output has no term, or its term reads an output");
  GameCertificate made{game.system};
  for (const auto [output, term] : llvm::zip(outputs, strategy.terms))
    made.system.assumptions.push_back({made.system.make(Op::Eq, {output, term})});
  const ir::Target target = anyBreach(game, guarantees);
  made.conditions = conditionsFor(made.system, {}, strategy.proof, &target);
  made.preamble =
      commentOn("Realizable", game.system.name) +
      "; A run starts in Init and moves by Trans. Assume has the assumptions, and then an "
      "equation\n"
      "; that gives each output as a term over the state and the inputs. If every check below\n"
      "; answers unsat, each Inv holds at every step, and Bad, the breach of a guarantee, at "
      "none.\n";
  return check(smt, game, std::move(made), mostUnits);
}

llvm::Expected<GameCertificate> checkEvidence(Smt& smt, const ir::Game& game,
                                              const ir::Guarantees& guarantees,
                                              const Refutation& refutation, unsigned mostUnits) {
  if (!isWellFormed(game, refutation))
    return llvm::createStringError("a losing set reads an input, or rests on a later one");
  GameCertificate made{game.system};
  made.conditions = RefutationWriter(made.system, anyBreach(game, guarantees), refutation).result;
  made.preamble = commentOn("Unrealizable", game.system.name);
  for (const uint32_t guarantee : guarantees)
    made.preamble += commentOn("Guarantee", game.system.targets[guarantee].name);
  made.preamble +=
      "; Bad is the breach of one of these. If every check below answers unsat, then in each set\n"
      "; Lose the inputs of its Move keep Assume, and any outputs give Bad, or lead by Trans into "
      "an\n"
      "; earlier set, or stay in this one while a rank Falls. A run may Start in the last set.\n";
  return check(smt, game, std::move(made), mostUnits);
}

} // namespace lusv::backend
