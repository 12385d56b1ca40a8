#include "modal/check/judge.h"

#include "modal/check/frame.h"
#include "modal/check/proof.h"

namespace lusv::modal {
namespace {

std::string place(const ir::Location& at) {
  return at.file->name + (at.line != 0 ? ":" + std::to_string(at.line) : "") +
         (at.column != 0 ? ":" + std::to_string(at.column) : "");
}

std::string firstError(const ir::Diagnostics& diagnostics) {
  const ir::Diagnostic& error = *llvm::find_if(diagnostics.all(), [](const ir::Diagnostic& each) {
    return each.severity == ir::Severity::Error;
  });
  return (error.location ? place(error.location) + ": " : "") + error.message + "\n";
}

} // namespace

Judgement judgeModel(const ir::Formula& formula, KripkeModel model, Logic logic) {
  if (model.worlds() == 0)
    return {Judgement::Open, "UNKNOWN: No model was provided.\n"};
  const std::vector<uint32_t> relations = relationsOf(formula.system, model);
  model.close(relations);
  if (const std::optional<std::string> fault = frameFault(model, relations, logic))
    return {Judgement::Wrong,
            "ERROR: model is not a model of " + logic.name.str() + "\n" + *fault + "\n"};
  KripkeEvaluator evaluator(formula.system, model);
  const Truth truth = evaluator.at(formula.root(), 0);
  if (truth == Truth::True)
    return {Judgement::Accepted, "OK " + std::to_string(model.worlds()) + "\n"};
  const Witness reason = explain(formula, model, evaluator);
  std::string details = "path: w0";
  for (const Edge& edge : reason.path)
    details += " -r" + std::to_string(edge.relation) + "-> w" + std::to_string(edge.to);
  details += "\nsubformula: " + reason.subformula + ", at " + place(reason.place) + "\n";
  if (truth == Truth::Open)
    return {Judgement::Open, "UNKNOWN: " + reason.summary + "\n", details};
  return {Judgement::Wrong, "ERROR: model is incorrect\n" + reason.summary + "\n", details};
}

std::string errorLine(const ir::Diagnostics& diagnostics) {
  return "ERROR: " + firstError(diagnostics);
}

Judgement judge(const ir::Formula& formula, const ir::SourceRef& solution, bool takesBare,
                ir::Diagnostics& diagnostics, Logic logic) {
  std::optional<Solution> read = readSolution(solution, takesBare, diagnostics);
  if (!read)
    return {Judgement::Malformed, errorLine(diagnostics)};
  if (read->claim == Solution::None)
    return {Judgement::NoAnswer, "ERROR: solution not in Kripke-CNF.\n"};
  if (read->claim == Solution::Satisfiable)
    return judgeModel(formula, std::move(read->model), logic);
  if (!read->hasProof)
    return {Judgement::Unproved, "ERROR: UNSATISFIABLE formulae are not checkable yet.\n"};
  ir::Diagnostics faults;
  const ProofStatus status = checkProof(formula, solution, logic, faults);
  if (status == ProofStatus::Accepted)
    return {Judgement::Accepted, "OK UNSAT\n"};
  if (status == ProofStatus::Rejected)
    return {Judgement::Wrong, "ERROR: proof is incorrect\n" + firstError(faults)};
  return {Judgement::Malformed, errorLine(faults)};
}

} // namespace lusv::modal
