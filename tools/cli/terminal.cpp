#include "tools/cli/terminal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace lusv::cli {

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

namespace {

std::string fullName(const PropertyResult& result) {
  return printable(result.node + "." + result.name);
}

} // namespace

std::string details(const PropertyResult& result) {
  std::string text = result.verdict == Verdict::Unknown
                         ? result.reason + "; holds for " + count(result.holdsFor, "step")
                         : result.engine;
  if (result.trace)
    text += ", " + count(result.trace->length(), "step") + (result.isShortest ? ", shortest" : "");
  return text;
}

std::string evidence(const PropertyResult& result, size_t width) {
  if (!result.trace)
    return "";
  std::string text = result.trace->table(width, true);
  if (llvm::any_of(result.trace->rows(), [](const Trace::Row& row) { return !row.causes.empty(); }))
    text += "(* marks a cause; the other inputs do not matter)\n";
  if (!result.tree.empty())
    text += "From step " + std::to_string(result.trace->length() - 1) + ":\n";
  for (const NextStep& line : result.tree) {
    text += std::string(2 + 2 * line.depth, ' ') + (line.exists ? "a" : "no") +
            " next step makes " + printable(line.formula) + (line.truth ? " true" : " false");
    for (const auto [i, value] : llvm::enumerate(line.values))
      text += (i == 0 ? ": " : ", ") + printable(value.first) + " = " + value.second;
    text += "\n";
  }
  return text;
}

void printResult(Console& console, const PropertyResult& result, const std::string& file) {
  const Verdict verdict = result.verdict;
  const Colour colour = verdict == Verdict::Unknown ? Colour::Yellow
                        : verdict == Verdict::Valid || verdict == Verdict::Reachable ? Colour::Green
                                                                                     : Colour::Red;

  llvm::raw_ostream& out = console.out();
  out << fullName(result) << ": " << console.paint(toString(verdict), colour) << " ("
      << printable(details(result)) << llvm::formatv(", {0:F2} s)\n", result.seconds);
  if (result.optimum != Optimum::NotAsked)
    out << "  " << describe(result.optimum).sentence << "\n";
  if (!file.empty())
    out << "  " << (result.trace ? "trace: " : "certificate: ") << file << "\n";
  if (result.trace) {
    const std::string table = evidence(result, console.width() - 2);
    for (const llvm::StringRef line : llvm::split(table, '\n'))
      out << (line.empty() ? "" : "  ") << line << "\n";
  }
  out.flush();
}

void printSummary(Console& console, const Report& report) {
  std::map<std::string, std::vector<std::string>> resting;
  std::map<Verdict, size_t> totals;
  for (const PropertyResult& result : report.properties) {
    ++totals[result.verdict];
    for (const std::string& contract : result.contracts)
      resting[contract].push_back(fullName(result));
  }
  llvm::raw_ostream& out = console.out();
  for (const auto& [contract, proofs] : resting) {
    out << "Proofs that rest on the contract of '" << contract << "':\n";
    for (const std::string& proof : proofs)
      out << "  " << proof << "\n";
  }
  if (report.properties.size() < 2)
    return;
  llvm::ListSeparator comma;
  out << report.properties.size() << " properties: ";
  for (const auto [verdict, total] : totals)
    out << comma << total << " " << toString(verdict);
  out << "\n";
}

void printList(Console& console, const Report& report) {
  for (const std::string& node : report.nodes) {
    console.out() << "node " << printable(node) << "\n";
    for (const PropertyResult& property : report.properties)
      if (property.node == node)
        console.out() << "  property " << printable(property.name) << "\n";
  }
}

} // namespace lusv::cli
