#include "backend/export/smtlib.h"

#include "backend/smt/smtlib_printer.h"
#include "ir/cone.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::backend {
namespace {

using ir::Value;

/// The system's formulas as text, over symbols for the variables and their next values.
struct PrintedSystem {
  struct Symbols {
    std::string now, next, sort;
  };

  PrintedSystem(Smt& smt, ir::System& system) {
    SmtLibPrinter printer(smt, system);
    for (const Value variable : llvm::concat<const Value>(system.latches(), system.inputs())) {
      const std::string name =
          symbolFor("v" + std::to_string(variables.size()), system.stream(variable).name);
      variables.push_back({name, name + "@next", printer.sort(variable)});
      printer.name(variable, name);
      printer.nameOther(variable, variables.back().next);
    }
    std::vector<Value> initial;
    std::vector<std::pair<Value, Value>> step;
    for (const Value latch : system.latches()) {
      if (system.init(latch))
        initial.push_back(system.make(ir::Op::Eq, {latch, system.init(latch)}));
      step.emplace_back(latch, system.next(latch));
    }
    types = printer.declareTypes();
    functions = printer.declareFunctions();
    init = printer.conjunction(initial);
    trans = printer.conjunction({}, step);
    assume = printer.conjunction(ir::assumptionConditions(system));
    for (const ir::Target& target : system.targets)
      bad.push_back(printer.conjunction(system.any(target.cases)));
  }

  std::vector<Symbols> variables; ///< The latches, and then the inputs.
  std::string types, functions, init, trans, assume;
  std::vector<std::string> bad;
};

llvm::raw_ostream& comment(llvm::raw_ostream& out, const ir::Target& target) {
  out << (target.kind == ir::Target::Kind::Reach ? "; that this is unreachable: " : "; property: ");
  llvm::printEscapedString(target.name, out);
  return out << "\n";
}

} // namespace

std::string hornClauses(Smt& smt, ir::System& system) {
  const PrintedSystem formulas(smt, system);
  std::string sorts, now, next, binders;
  for (const auto& variable : formulas.variables)
    binders += "(" + variable.now + " " + variable.sort + ")";
  for (const auto& latch : llvm::ArrayRef(formulas.variables).take_front(system.latches().size())) {
    sorts += " " + latch.sort;
    now += " " + latch.now;
    next += " " + latch.next;
    binders += "(" + latch.next + " " + latch.sort + ")";
  }
  const auto inv = [](const std::string& arguments) {
    return arguments.empty() ? "Inv" : "(Inv" + arguments + ")";
  };
  const auto clause = [&](const std::string& body, const std::string& head) {
    const std::string rule = "(=> " + body + "\n  " + head + ")";
    return "(assert " + (binders.empty() ? rule : "(forall (" + binders + ")\n " + rule + ")") +
           ")\n";
  };
  std::string text;
  llvm::raw_string_ostream out(text);
  const std::string allowed = "(and " + inv(now) + "\n  " + formulas.assume + "\n  ";
  out << "; sat: each statement below holds. unsat: one does not.\n(set-logic HORN)\n"
      << formulas.types << "(declare-fun Inv (" << sorts << ") Bool)\n"
      << clause(formulas.init, inv(now)) << clause(allowed + formulas.trans + ")", inv(next));
  for (const auto [target, bad] : llvm::zip(system.targets, formulas.bad))
    comment(out, target) << clause(allowed + bad + ")", "false");
  return text + "(check-sat)\n";
}

std::string vmt(Smt& smt, ir::System& system) {
  const PrintedSystem formulas(smt, system);
  std::string text;
  llvm::raw_string_ostream out(text);
  out << formulas.types << formulas.functions;
  // Properties read inputs, so those are state variables that nothing constrains.
  for (const auto& [now, next, sort] : formulas.variables)
    out << "(declare-fun " << now << " () " << sort << ")\n(declare-fun " << next << " () " << sort
        << ")\n(define-fun " << now << "@pair () " << sort << " (! " << now << " :next " << next
        << "))\n";
  out << "(define-fun Assume () Bool " << formulas.assume << ")\n(define-fun Init () Bool (! "
      << formulas.init << " :init true))\n(define-fun Trans () Bool (! (and Assume "
      << formulas.trans << ") :trans true))\n";
  for (const auto [i, target, bad] : llvm::enumerate(system.targets, formulas.bad))
    comment(out, target) << "(define-fun Property" << i << " () Bool (! (not (and Assume " << bad
                         << ")) :invar-property " << i << "))\n";
  return text + "(assert true)\n";
}

} // namespace lusv::backend
