#include "backend/certificate/checker.h"

#include "backend/smt/prover.h"
#include "ir/translate.h"

#include <llvm/ADT/SetVector.h>

#include <map>

namespace lusv::backend {
namespace {

using ir::Op;
using ir::Value;

/// Writes the conditions out over numbered copies of the variables. It folds nothing.
class Instantiator {
public:
  Instantiator(const ir::System& system, const Conditions& conditions)
      : system_(system), conditions_(conditions) {
    ir::copyFunctions(system, flat);
  }

  Value operator()(const PredicateFormula& formula) {
    std::vector<Value> parts;
    parts.reserve(formula.parts.size());
    for (const PredicateFormula& part : formula.parts)
      parts.push_back((*this)(part));
    switch (formula.kind) {
    case PredicateFormula::Not: return flat.make(Op::Not, parts);
    case PredicateFormula::And: return flat.all(parts);
    case PredicateFormula::Or: return flat.any(parts);
    case PredicateFormula::Iff: return flat.make(Op::Eq, parts);
    case PredicateFormula::Atom: break;
    }
    const Predicate& predicate = conditions_.predicates[formula.predicate];
    for (const Value conjunct : predicate.conjuncts)
      parts.push_back(image(conjunct, formula.state, formula.inputs));
    for (const auto& [there, own] : predicate.equations)
      parts.push_back(flat.make(Op::Eq, {image(there, formula.other, formula.other),
                                         image(own, formula.state, formula.inputs)}));
    return flat.all(parts);
  }

  ir::System flat;

private:
  /// Copy n of a variable is its image in frame (n, n).
  Value image(Value value, uint32_t state, uint32_t inputs) {
    const auto [entry, isNew] = frames_.try_emplace({state, inputs});
    const auto bind = [&, &images = entry->second](llvm::ArrayRef<Value> variables, uint32_t copy) {
      for (const Value variable : variables)
        images[variable] =
            state == inputs ? flat.addInput(system_.type(variable), {std::to_string(flat.size())})
                            : image(variable, copy, copy);
    };
    if (isNew) {
      bind(conditions_.latches, state);
      bind(conditions_.inputs, inputs);
    }
    return ir::translate(system_, value, flat, entry->second);
  }

  const ir::System& system_;
  const Conditions& conditions_;
  std::map<std::pair<uint32_t, uint32_t>, ir::ValueMap> frames_;
};

/// With products, a solver confirms one conjunct at a time more surely than all at once. Each that
/// it has confirmed is a premise for the next.
SatResult refute(Prover& solver, ir::System& flat, Value denial, bool splits, unsigned mostUnits) {
  if (!splits || flat.op(denial) != Op::Not) {
    solver.add(denial);
    return solver.decide(mostUnits);
  }
  llvm::SetVector<Value> conjuncts;
  conjuncts.insert(flat.operand(denial, 0));
  for (size_t done = 0; done < conjuncts.size(); ++done)
    if (flat.op(conjuncts[done]) == Op::And)
      conjuncts.insert_range(flat.operands(conjuncts[done]));
  conjuncts.remove_if([&](Value each) { return flat.op(each) == Op::And; });
  for (const Value conjunct : conjuncts) {
    solver.push();
    solver.add(flat.make(Op::Not, conjunct));
    if (const SatResult answer = solver.decide(mostUnits); answer != SatResult::Unsat)
      return answer;
    solver.pop();
    solver.add(conjunct);
  }
  return SatResult::Unsat;
}

} // namespace

llvm::Error checkConditions(Smt& smt, const ir::System& system, const Conditions& conditions,
                            unsigned mostUnits) {
  std::vector<Value> roots = conditions.latches;
  for (const Predicate& predicate : conditions.predicates)
    llvm::append_range(roots, predicate.conjuncts);
  const Theories theories = Theories::of(system, roots).withIntegers(smt.uses(Technique::Integers));
  Instantiator instantiate(system, conditions);
  Prover solver(smt, instantiate.flat, theories);
  for (const std::vector<VerificationCondition>& group : conditions.groups) {
    solver.push();
    for (const VerificationCondition& condition : group) {
      for (const PredicateFormula& premise : condition.premises)
        solver.add(instantiate(premise));
      solver.push();
      const SatResult answer = refute(solver, instantiate.flat, instantiate(condition.denial),
                                      theories.isPolynomial(), mostUnits);
      if (answer != SatResult::Unsat)
        return llvm::createStringError((answer == SatResult::Sat
                                            ? "it is not true that "
                                            : "the solver cannot confirm that ") +
                                       condition.meaning);
      solver.pop();
    }
    solver.pop();
  }
  return llvm::Error::success();
}

} // namespace lusv::backend
