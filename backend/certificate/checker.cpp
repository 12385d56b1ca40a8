#include "backend/certificate/checker.h"

#include "backend/smt/encoder.h"
#include "backend/smt/query.h"

#include <map>

namespace lusv::backend {
namespace {

class Instantiator {
public:
  Instantiator(z3::context& context, const ir::System& system, const Conditions& conditions,
               Theories theories)
      : context_(context), system_(system), conditions_(conditions), theories_(theories) {}

  /// Of all the variables so far.
  const std::vector<z3::expr>& ranges() {
    for (auto& [copy, encoder] : frames_)
      llvm::append_range(ranges_, encoder.takeRanges());
    return ranges_;
  }

  z3::expr operator()(const PredicateFormula& formula) {
    z3::expr_vector parts(context_);
    for (const PredicateFormula& part : formula.parts)
      parts.push_back((*this)(part));
    switch (formula.kind) {
    case PredicateFormula::Not: return !parts[0];
    case PredicateFormula::And: return z3::mk_and(parts);
    case PredicateFormula::Or: return z3::mk_or(parts);
    case PredicateFormula::Iff: return parts[0] == parts[1];
    case PredicateFormula::Atom: break;
    }
    const Predicate& predicate = conditions_.predicates[formula.predicate];
    Encoder& here = frame(formula.state, formula.inputs);
    for (const ir::Value conjunct : predicate.conjuncts)
      parts.push_back(here(conjunct));
    for (const auto& [there, own] : predicate.equations)
      parts.push_back(frame(formula.other, formula.other)(there) == here(own));
    return z3::mk_and(parts);
  }

private:
  /// Copy n of a variable is its constant in frame (n, n).
  Encoder& frame(uint32_t state, uint32_t inputs) {
    const auto [entry, isNew] = frames_.try_emplace({state, inputs}, context_, system_, theories_);
    if (isNew && state != inputs) {
      for (const ir::Value latch : conditions_.latches)
        entry->second.bind(latch, frame(state, state)(latch));
      for (const ir::Value input : conditions_.inputs)
        entry->second.bind(input, frame(inputs, inputs)(input));
    }
    return entry->second;
  }

  z3::context& context_;
  const ir::System& system_;
  const Conditions& conditions_;
  std::map<std::pair<uint32_t, uint32_t>, Encoder> frames_;
  Theories theories_;
  std::vector<z3::expr> ranges_;
};

} // namespace

llvm::Error checkConditions(Smt& smt, const ir::System& system, const Conditions& conditions) {

  std::vector<ir::Value> roots = conditions.latches;
  for (const Predicate& predicate : conditions.predicates)
    llvm::append_range(roots, predicate.conjuncts);
  const Theories theories = Theories::of(system, roots).withIntegers(smt.uses(Technique::Integers));
  Instantiator instantiate(smt.z3(), system, conditions, theories);
  z3::solver solver = makeSolver(smt.z3(), theories);
  for (const std::vector<VerificationCondition>& group : conditions.groups) {
    solver.push();
    for (const VerificationCondition& condition : group) {
      for (const PredicateFormula& premise : condition.premises)
        solver.add(instantiate(premise));
      solver.push();
      solver.add(instantiate(condition.denial));
      for (const z3::expr& range : instantiate.ranges())
        solver.add(range);
      Allowance unlimited(UINT32_MAX);
      const SatResult answer = query(smt, unlimited, [&] { return solver.check(); });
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
