#include "backend/certificate/conditions.h"

#include "ir/cone.h"

namespace lusv::backend {
namespace {

using ir::Value;
using enum Conditions::Fixed;

PredicateFormula atom(uint32_t predicate, uint32_t state, uint32_t inputs, uint32_t other = 0) {
  return {PredicateFormula::Atom, {}, predicate, state, inputs, other};
}
PredicateFormula at(uint32_t predicate, uint32_t step) {
  return atom(predicate, step, step, step + 1);
}
PredicateFormula negation(PredicateFormula formula) {
  return {PredicateFormula::Not, {std::move(formula)}};
}

ir::Proof merged(ir::System& system, llvm::ArrayRef<ir::Claim> claims) {
  const auto isPlain = [](const ir::Claim& claim) { return claim.k == 1 && !claim.distinct; };
  ir::Proof result;
  for (const ir::Claim& claim : claims) {
    if (!result.empty() && isPlain(result.back()) && isPlain(claim))
      result.back().formula = system.all({result.back().formula, claim.formula});
    else
      result.push_back(claim);
  }
  return result;
}

class ConditionBuilder {
public:
  ConditionBuilder(ir::System& system, std::vector<Value> roots, const ir::Target* target,
                   const std::vector<bool>* assumed) {
    result.predicates = {{"Init", {}, {}, false},
                         {"Assume", ir::assumptionConditions(system)},
                         {"Trans", {}, {}, true, true},
                         {"Bad", {system.any(target ? target->cases : llvm::ArrayRef<Value>())}}};
    if (assumed)
      std::erase_if(result.predicates[Assume].conjuncts,
                    [&](Value each) { return !(*assumed)[each.id]; });
    llvm::append_range(roots, result.predicates[Assume].conjuncts);
    llvm::append_range(roots, result.predicates[Bad].conjuncts);
    // Leaving out the other latches' equations can only make a condition harder to refute.
    for (const Value value : ir::fullCone(system, roots)) {
      if (system.op(value) == ir::Op::Input)
        result.inputs.push_back(value);
      if (system.op(value) != ir::Op::Latch)
        continue;
      result.latches.push_back(value);
      result.predicates[Trans].equations.emplace_back(value, system.next(value));
      if (system.init(value))
        result.predicates[Init].conjuncts.push_back(
            system.make(ir::Op::Eq, {value, system.init(value)}));
    }
  }

  uint32_t define(Predicate predicate) {
    result.predicates.push_back(std::move(predicate));
    return result.predicates.size() - 1;
  }

  /// The assumptions, and the claims proved so far.
  PredicateFormula known(uint32_t state, uint32_t inputs) const {
    PredicateFormula all{PredicateFormula::And};
    for (const uint32_t predicate : established)
      all.parts.push_back(atom(predicate, state, inputs));
    return all;
  }

  void prove(const ir::Claim& claim, const std::string& name) {
    const uint32_t own = define({name, {claim.formula}});
    std::vector<VerificationCondition> base;
    base.reserve(claim.k);
    for (uint32_t step = 0; step < claim.k; ++step)
      base.push_back({name + " holds at step " + std::to_string(step),
                      {step == 0 ? at(Init, 0) : at(Trans, step - 1), known(step, step)},
                      negation(at(own, step))});
    // A base case that is already refuted helps with the next.
    for (uint32_t step = 1; step < claim.k; ++step)
      base[step].premises.push_back(at(own, step - 1));
    result.groups.push_back(std::move(base));

    VerificationCondition step{name + " holds after " + std::to_string(claim.k) +
                                   " step(s) at which it holds",
                               {known(claim.k, claim.k)},
                               negation(at(own, claim.k))};
    for (uint32_t i = 0; i < claim.k; ++i)
      step.premises.insert(step.premises.end(), {known(i, i), at(own, i), at(Trans, i)});
    if (claim.distinct) {
      Predicate same{"Same" + name, {}, {}, false, true};
      for (const Value term : *claim.distinct)
        same.equations.emplace_back(term, term);
      const uint32_t number = define(std::move(same));
      step.meaning += ", in distinct states";
      for (uint32_t i = 0; i <= claim.k; ++i)
        for (uint32_t j = 0; j < i; ++j)
          step.premises.push_back(negation(atom(number, j, j, i)));
      determination(own, number);
    }
    result.groups.push_back({std::move(step)});
    established.push_back(own);
  }

  Conditions result;
  std::vector<uint32_t> established{Assume};

private:
  /// Cutting a loop out of a run replays the inputs that followed state u from an earlier state t
  /// that looks the same. That must go the same way. State t is initial, or follows a state p.
  void determination(uint32_t claim, uint32_t same) {
    enum Copy : uint8_t { P, T, U, AfterT, AfterU };
    const PredicateFormula follows{PredicateFormula::And, {known(P, P), atom(Trans, P, P, T)}};
    const PredicateFormula agree{PredicateFormula::And,
                                 {atom(Assume, T, U),
                                  atom(same, AfterT, U, AfterU),
                                  {PredicateFormula::Iff, {atom(claim, T, U), atom(claim, U, U)}}}};
    result.groups.push_back({{"the compared latches determine their successors, Assume and " +
                                  result.predicates[claim].name,
                              {{PredicateFormula::Or, {at(Init, T), follows}},
                               known(U, U),
                               atom(same, T, U, U),
                               atom(Trans, T, U, AfterT),
                               atom(Trans, U, U, AfterU)},
                              negation(agree)}});
  }
};

} // namespace

Conditions vocabularyFor(ir::System& system, std::vector<Value> roots, const ir::Target& target) {
  return ConditionBuilder(system, std::move(roots), &target, nullptr).result;
}

Conditions conditionsFor(ir::System& system, llvm::ArrayRef<ir::Claim> proved,
                         llvm::ArrayRef<ir::Claim> claims, const ir::Target* target,
                         llvm::ArrayRef<Tautology> tautologies, const std::vector<bool>* assumed) {
  Predicate given{"Proved"};
  for (const ir::Claim& claim : proved)
    given.conjuncts.push_back(claim.formula);
  const ir::Proof proof = merged(system, claims);
  std::vector<Value> roots = given.conjuncts;
  for (const ir::Claim& claim : proof) {
    roots.push_back(claim.formula);
    const std::vector<Value> compared = claim.distinct.value_or(std::vector<Value>());
    llvm::append_range(roots, compared);
    const auto isInput = [&](Value value) { return system.op(value) == ir::Op::Input; };
    if (claim.k == 0 || llvm::any_of(ir::stepCone(system, compared), isInput))
      throw std::logic_error("a claim needs k above 0, and compares states by latches alone");
  }

  for (const Tautology& each : tautologies)
    roots.push_back(each.formula);
  ConditionBuilder builder(system, std::move(roots), target, assumed);
  for (const auto& [name, meaning, formula] : tautologies)
    builder.result.groups.push_back(
        {{name + meaning, {}, negation(at(builder.define({name, {formula}}), 0))}});
  if (!proved.empty())
    builder.established.push_back(builder.define(std::move(given)));
  for (const auto [i, claim] : llvm::enumerate(proof))
    builder.prove(claim, proof.size() == 1 ? "Inv" : "Inv" + std::to_string(i + 1));
  if (target)
    builder.result.groups.push_back(
        {{"what is proved excludes Bad", {builder.known(0, 0)}, at(Bad, 0)}});
  return std::move(builder.result);
}

} // namespace lusv::backend
