#include "backend/certificate/script.h"

#include "backend/smt/smtlib_printer.h"
#include "backend/smt/theories.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace lusv::backend {
namespace {

class ScriptWriter {
public:
  ScriptWriter(Smt& smt, const ir::System& system, const Conditions& conditions)
      : system_(system), conditions_(conditions), printer_(smt, system) {
    for (const ir::Value latch : conditions.latches) {
      printer_.name(latch, symbol(latch, ""));
      printer_.nameOther(latch, symbol(latch, "next"));
    }
    for (const ir::Value input : conditions.inputs)
      printer_.name(input, symbol(input, ""));
  }

  /// A solver keeps its strongest methods for problems with no `push`.
  void write(llvm::raw_ostream& out, bool usesScopes) {
    out << printer_.declareTypes() << printer_.declareFunctions();
    for (const Predicate& predicate : conditions_.predicates)
      define(predicate, out);
    std::string checks;
    llvm::raw_string_ostream later(checks);
    for (const std::vector<VerificationCondition>& group : conditions_.groups) {
      later << (usesScopes ? "\n(push 1)\n" : "\n");
      std::string premises;
      for (const VerificationCondition& condition : group) {
        if (usesScopes)
          premises.clear();
        for (const PredicateFormula& premise : condition.premises)
          premises += "(assert " + text(premise) + ")\n";
        later << "; " << condition.meaning << "\n"
              << premises << (usesScopes ? "(push 1)\n" : "") << "(assert "
              << text(condition.denial) << ")\n(check-sat)\n"
              << (usesScopes ? "(pop 1)\n" : "(reset-assertions)\n");
      }
      later << (usesScopes ? "(pop 1)\n" : "");
    }
    for (const auto& [copy, variable] : used_)
      out << "(declare-const " << symbol(variable, std::to_string(copy)) << " "
          << printer_.sort(variable) << ")\n";
    out << checks;
  }

private:
  std::string symbol(ir::Value variable, const std::string& copy) const {
    const char* kind = system_.op(variable) == ir::Op::Latch ? "s" : "i";
    return symbolFor(kind + std::to_string(system_.index(variable)),
                     system_.stream(variable).name) +
           (copy.empty() ? "" : "@" + copy);
  }

  /// Calls back with each argument, and with which of the three groups it is in.
  void parameters(const Predicate& predicate,
                  llvm::function_ref<void(ir::Value, int)> visit) const {
    for (const ir::Value latch : conditions_.latches)
      visit(latch, 0);
    if (predicate.readsInputs)
      for (const ir::Value input : conditions_.inputs)
        visit(input, 1);
    if (predicate.readsOtherState)
      for (const ir::Value latch : conditions_.latches)
        visit(latch, 2);
  }

  void define(const Predicate& predicate, llvm::raw_ostream& out) {
    out << "(define-fun " << predicate.name << " (";
    llvm::ListSeparator blank(" ");
    parameters(predicate, [&](ir::Value variable, int group) {
      out << blank << "(" << symbol(variable, group == 2 ? "next" : "") << " "
          << printer_.sort(variable) << ")";
    });
    out << ") Bool\n  " << printer_.conjunction(predicate.conjuncts, predicate.equations) << ")\n";
  }

  std::string text(const PredicateFormula& formula) {
    if (formula.kind == PredicateFormula::And && formula.parts.size() == 1)
      return text(formula.parts[0]);
    std::string arguments;
    for (const PredicateFormula& part : formula.parts)
      arguments += " " + text(part);
    if (formula.kind != PredicateFormula::Atom)
      return std::string("(") + std::array{"", "not", "and", "or", "="}[formula.kind] + arguments +
             ")";
    const Predicate& predicate = conditions_.predicates[formula.predicate];
    parameters(predicate, [&](ir::Value variable, int group) {
      const uint32_t copy = std::array{formula.state, formula.inputs, formula.other}[group];
      used_.emplace(copy, variable);
      arguments += " " + symbol(variable, std::to_string(copy));
    });
    return arguments.empty() ? predicate.name : "(" + predicate.name + arguments + ")";
  }

  const ir::System& system_;
  const Conditions& conditions_;
  SmtLibPrinter printer_;
  std::set<std::pair<uint32_t, ir::Value>> used_;
};

} // namespace

std::string commentOn(llvm::StringRef what, llvm::StringRef name) {
  std::string line = "; " + what.str() + ": ";
  llvm::raw_string_ostream out(line);
  llvm::printEscapedString(name, out);
  return line + "\n";
}

std::string conditionsScript(Smt& smt, const ir::System& system, const Conditions& conditions,
                             llvm::StringRef preamble) {
  std::string script;
  llvm::raw_string_ostream out(script);
  const auto roots = llvm::to_vector(
      llvm::concat<const ir::Value>(conditions.predicates[Conditions::Assume].conjuncts,
                                    conditions.predicates[Conditions::Bad].conjuncts));
  const bool usesScopes = !Theories::of(system, roots).isPolynomial();
  out << "; lusv certificate, format 1\n"
      << preamble << (usesScopes ? "" : "(set-option :global-declarations true)\n")
      << "(set-logic ALL)\n";
  ScriptWriter(smt, system, conditions).write(out, usesScopes);
  return script;
}

std::string certificateScript(Smt& smt, ir::System& system, const ir::Proof& proof,
                              const ir::Target& target, llvm::ArrayRef<Tautology> tautologies) {
  return conditionsScript(
      smt, system, conditionsFor(system, {}, proof, &target, tautologies),
      commentOn("System", system.name) + commentOn("Target", target.name) +
          "; A run starts in Init, moves by Trans, and keeps Assume at each step. If every check\n"
          "; below answers unsat, each Inv holds at every step of every run, by induction from "
          "those\n"
          "; before it, and no run has a step at which Bad holds.\n");
}

} // namespace lusv::backend
