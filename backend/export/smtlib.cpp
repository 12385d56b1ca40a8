#include "backend/export/smtlib.h"

#include "backend/smt/encoder.h"
#include "ir/cone.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::backend {
namespace {

using ir::Value;

/// The system's formulas, over named constants for the variables and their next values.
struct Formulas {
  Formulas(Smt& smt, ir::System& system) : encode(smt.z3(), system) {
    Z3_set_ast_print_mode(smt.z3(), Z3_PRINT_SMTLIB2_COMPLIANT);
    z3::expr_vector initial(smt.z3()), step(smt.z3());
    for (const Value variable : llvm::concat<const Value>(system.latches(), system.inputs())) {
      const std::string name =
          symbolFor("v" + std::to_string(now.size()), system.stream(variable).name);
      const z3::sort sort = encodeType(smt.z3(), system.type(variable));
      encode.bind(variable, now.emplace_back(smt.z3().constant(name.c_str(), sort)));
      next.push_back(smt.z3().constant((name + "@next").c_str(), sort));
    }
    for (const auto [latch, here, there] : llvm::zip(system.latches(), now, next)) {
      if (system.init(latch))
        initial.push_back(here == encode(system.init(latch)));
      step.push_back(there == encode(system.next(latch)));
    }
    const auto all = [](const z3::expr_vector& parts) {
      return parts.empty() ? "true"
                           : (parts.size() == 1 ? parts[0] : z3::mk_and(parts)).to_string();
    };
    init = all(initial);
    trans = all(step);
    assume = encode(system.all(ir::assumptionConditions(system))).to_string();
    for (const ir::Target& target : system.targets)
      bad.push_back(encode(system.any(target.cases)).to_string());
  }

  Encoder encode;
  std::vector<z3::expr> now, next; ///< The latches, and then the inputs.
  std::string init, trans, assume;
  std::vector<std::string> bad;
};

llvm::raw_ostream& comment(llvm::raw_ostream& out, const ir::Target& target) {
  out << (target.kind == ir::Target::Kind::Reach ? "; that this is unreachable: " : "; property: ");
  llvm::printEscapedString(target.name, out);
  return out << "\n";
}

} // namespace

std::string hornClauses(Smt& smt, ir::System& system) {
  const Formulas formulas(smt, system);
  std::string sorts, now, next, binders;
  const auto bind = [&](const z3::expr& each) {
    binders += "(" + each.to_string() + " " + each.get_sort().to_string() + ")";
  };
  llvm::for_each(formulas.now, bind);
  for (size_t i = 0; i < system.latches().size(); ++i) {
    sorts += " " + formulas.now[i].get_sort().to_string();
    now += " " + formulas.now[i].to_string();
    next += " " + formulas.next[i].to_string();
    bind(formulas.next[i]);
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
  out << "; sat: each statement below holds. unsat: one does not.\n(set-logic HORN)\n(declare-fun "
         "Inv ("
      << sorts << ") Bool)\n"
      << clause(formulas.init, inv(now)) << clause(allowed + formulas.trans + ")", inv(next));
  for (const auto [target, bad] : llvm::zip(system.targets, formulas.bad))
    comment(out, target) << clause(allowed + bad + ")", "false");
  return text + "(check-sat)\n";
}

std::string vmt(Smt& smt, ir::System& system) {
  const Formulas formulas(smt, system);
  std::string text;
  llvm::raw_string_ostream out(text);
  for (uint32_t i = 0; i < system.functions().size(); ++i)
    out << formulas.encode.function(i).to_string() << "\n";
  // Properties read inputs, so those are state variables that nothing constrains.
  for (const auto [now, next] : llvm::zip(formulas.now, formulas.next))
    out << now.decl().to_string() << "\n"
        << next.decl().to_string() << "\n(define-fun " << now.to_string() << "@pair () "
        << now.get_sort().to_string() << " (! " << now.to_string() << " :next " << next.to_string()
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
