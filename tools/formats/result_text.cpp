#include "tools/formats/result_text.h"

#include "tools/formats/text.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::formats {
namespace {

std::string conflictsOf(const PropertyResult& result) {
  std::string text;
  for (const Conflict& conflict : result.conflicts) {
    text += conflict.guarantees.size() == 1 ? "This guarantee cannot be met"
                                            : "These guarantees cannot be met together";
    text += conflict.isMinimal ? ":\n" : " (not known to be minimal):\n";
    for (const auto& [name, place] : conflict.guarantees)
      text += "  " +
              printable((place.file.empty() ? ""
                                            : place.file + ":" + std::to_string(place.line) + ":" +
                                                  std::to_string(place.column) + ": ") +
                        name) +
              "\n";
  }
  if (result.hasAllConflicts == false)
    text += "A limit was reached, so there may be other conflicts.\n";
  return text;
}

std::string subjectOf(const NextStep& line) {
  if (!line.trap.empty())
    return line.relation == 1 ? "no run" : "no run of r" + std::to_string(line.relation) + " steps";
  return !line.exists     ? "no next step"
         : line.steps > 1 ? "a run of " + count(line.steps, "step")
                          : "a next step";
}

} // namespace

OptimumText describe(Optimum optimum) {
  switch (optimum) {
  case Optimum::Reached: return {"reached", "optimal: no trace of this length is better"};
  case Optimum::Unbounded:
    return {"unbounded", "the optimum is unbounded; this is one trace of many"};
  case Optimum::Unattained:
    return {"unattained",
            "the optimum is not attained: traces only approach it; this is one of them"};
  case Optimum::Unfinished:
    return {"unfinished",
            "the search for the optimum hit a limit (timeout); this is the best trace found"};
  default:
    return {"unconfirmed", "the solver could not confirm an optimum; this is the best trace found"};
  }
}

std::string details(const PropertyResult& result) {
  std::string text = result.verdict == Verdict::Unknown ? result.reason : result.engine;
  if (result.verdict == Verdict::Unknown && result.origin != Origin::Contract)
    text += "; holds for " + count(result.holdsFor, "step");
  if (result.trace)
    text += ", " + count(result.trace->length(), "step") + (result.isShortest ? ", shortest" : "");
  if (!result.unproved.empty())
    text += ", rests on the unproved '" + llvm::join(result.unproved, "', '") + "'";
  return text;
}

std::string strictText(const PropertyResult& result) {
  return !result.objections.empty() ? llvm::join(result.objections, "; ")
         : result.isInDoubt         ? "it is unknown whether its proof means anything"
                                    : "";
}

std::string evidence(const PropertyResult& result, size_t width) {
  std::string text = conflictsOf(result);
  if (!result.trace)
    return text;
  if (!result.stuckOn.empty())
    text += "At step " + std::to_string(result.trace->length() - 1) +
            " of this run, no outputs meet '" + printable(llvm::join(result.stuckOn, "' and '")) +
            "':\n";
  text += result.trace->table(width, true, true);
  if (llvm::any_of(result.trace->rows(), [](const Trace::Row& row) { return !row.causes.empty(); }))
    text += "(* marks a cause; the other inputs do not matter)\n";
  if (!result.tree.empty())
    text += "From step " + std::to_string(result.trace->length() - 1) + ":\n";
  for (const NextStep& line : result.tree) {
    const std::string indent(2 + 2 * line.depth, ' ');
    text += indent + subjectOf(line) + " makes " + printable(line.formula) +
            (line.truth ? " true" : " false");
    if (!line.trap.empty())
      text += "\n" + indent + "  the trap: " + printable(line.trap);
    for (const auto [i, value] : llvm::enumerate(line.values))
      text += (i == 0 ? ": " : ", ") + printable(value.first) + " = " + value.second;
    text += "\n";
  }
  return text;
}

} // namespace lusv::formats
