#include "modal/check/reason.h"

namespace lusv::modal {
namespace {

using ir::Op;
using ir::Value;

/// Appends the formula in InToHyLo, and cuts it short once the text is long.
void print(const ir::System& system, Value value, bool isOperand, std::string& text) {
  constexpr size_t longest = 100;
  const Op op = system.op(value);
  const llvm::ArrayRef<Value> operands = system.operands(value);
  const std::string relation = "r" + std::to_string(system.index(value));
  if (text.size() > longest) {
    text += "...";
  } else if (op == Op::Input) {
    text += system.stream(value).name;
  } else if (op == Op::Const) {
    text += system.constant(value)->asBool() ? "true" : "false";
  } else if (operands.size() == 1) {
    text += op == Op::Not ? "~" : op == Op::Box ? "[" + relation + "]" : "<" + relation + ">";
    print(system, operands[0], true, text);
  } else {
    text += isOperand ? "(" : "";
    for (size_t i = 0; i < operands.size() && !text.ends_with("..."); ++i) {
      text += i == 0          ? ""
              : op == Op::And ? " & "
              : op == Op::Or  ? " | "
              : op == Op::Eq  ? " <-> "
                              : " -> ";
      print(system, operands[i], true, text);
    }
    text += isOperand && !text.ends_with("...") ? ")" : "";
  }
}

} // namespace

/// Descends while one operand, at one world, is to blame alone.
Witness explain(const ir::Formula& formula, const KripkeModel& model, KripkeEvaluator& evaluator) {
  const ir::System& system = formula.system;
  evaluator.rememberAll();
  const bool isOpen = evaluator.at(formula.root(), 0) == Truth::Open;
  Witness reason;
  const ir::Formula::Occurrence* here = &formula.occurrences.back();
  const ir::Formula::Occurrence* shown = here;
  bool wanted = true;
  const auto fails = [&](Value value, uint32_t world, bool want) {
    return evaluator.at(value, world) == (isOpen ? Truth::Open : want ? Truth::False : Truth::True);
  };
  for (bool descends = true; descends;) {
    const Op op = system.op(here->value);
    const llvm::ArrayRef<Value> operands = system.operands(here->value);
    const bool needsAll =
        op == Op::Not || (op == Op::And || op == Op::Box ? wanted : op != Op::Eq && !wanted);
    const std::vector<Edge> edges =
        isModal(op) ? model.sight(reason.world(), system.index(here->value)) : std::vector<Edge>();
    descends = false;
    for (size_t i = 0; (isOpen || needsAll || edges.size() == 1) &&
                       i < (isModal(op) ? edges.size() : operands.size());
         ++i) {
      const size_t position = isModal(op) ? 0 : i;
      const bool want = wanted != (op == Op::Not || (op == Op::Implies && i == 0));
      if (!fails(operands[position], isModal(op) ? edges[i].to : reason.world(), want))
        continue;
      if (isModal(op))
        reason.path.push_back(edges[i]);
      here = &formula.occurrences[formula.operands[here->firstOperand + position]];
      shown = op == Op::Not && !want ? shown : here;
      wanted = want;
      descends = true;
      break;
    }
  }

  const Op op = system.op(here->value);
  const std::string world = "w_" + std::to_string(reason.world());
  reason.subformula = wanted ? "" : "~";
  print(system, here->value, !wanted, reason.subformula);
  reason.place = {formula.source, shown->line, shown->column};
  if (op == Op::Input)
    reason.summary = reason.subformula + " is not in " + world +
                     (isOpen ? " and neither is its negation" : " but its negation is !");
  else if (isModal(op))
    reason.summary = reason.subformula + " is false in " + world + ": no r" +
                     std::to_string(system.index(here->value)) + "-successor " +
                     (wanted ? "satisfies" : "falsifies") + " its operand";
  else
    reason.summary = reason.subformula + " is false in " + world;
  return reason;
}

} // namespace lusv::modal
