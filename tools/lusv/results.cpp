#include "tools/lusv/results.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace lusv::cli {
namespace {

struct OptimumText {
  const char *word, *sentence;
};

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

std::string count(size_t number, const std::string& noun) {
  return std::to_string(number) + " " + noun + (number == 1 ? "" : "s");
}

std::string fullName(const PropertyResult& result) {
  return printable(result.node + "." + result.name);
}

} // namespace

void printResult(Console& console, const PropertyResult& result, const std::string& file) {
  const Verdict verdict = result.verdict;
  const Colour colour = verdict == Verdict::Unknown ? Colour::Yellow
                        : verdict == Verdict::Valid || verdict == Verdict::Reachable ? Colour::Green
                                                                                     : Colour::Red;
  std::string details = verdict == Verdict::Unknown
                            ? result.reason + "; holds for " + count(result.holdsFor, "step")
                            : result.engine;
  if (result.trace)
    details +=
        ", " + count(result.trace->length(), "step") + (result.isShortest ? ", shortest" : "");
  llvm::raw_ostream& out = console.out();
  out << fullName(result) << ": " << console.paint(toString(verdict), colour) << " (" << details
      << llvm::formatv(", {0:F2} s)\n", result.seconds);
  if (result.optimum != Optimum::NotAsked)
    out << "  " << describe(result.optimum).sentence << "\n";
  if (!file.empty())
    out << "  " << (result.trace ? "trace: " : "certificate: ") << file << "\n";
  if (result.trace) {
    const std::string table = result.trace->table(console.width() - 2);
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

void writeResult(llvm::json::OStream& json, const PropertyResult& result, const std::string& file) {
  json.attribute("verdict", toString(result.verdict));
  if (result.verdict == Verdict::Unknown) {
    json.attribute("reason", result.reason);
    json.attribute("holds_for", result.holdsFor);
  } else {
    json.attribute("engine", result.engine);
  }
  json.attributeBegin("seconds");
  json.rawValue(llvm::formatv("{0:F3}", result.seconds).str());
  json.attributeEnd();
  if (!file.empty())
    json.attribute(result.trace ? "trace_file" : "certificate", jsonText(file));
  if (!result.contracts.empty())
    json.attribute("contracts", result.contracts);
  if (!result.trace)
    return;
  json.attribute("length", result.trace->length());
  json.attribute("shortest", result.isShortest);
  if (result.optimum != Optimum::NotAsked)
    json.attribute("optimum", describe(result.optimum).word);
  if (const std::vector<uint64_t> steps = result.trace->steps();
      steps.size() != result.trace->length())
    json.attribute("steps", steps);
  json.attributeObject("trace", [&] {
    for (const Trace::Row& row : result.trace->rows()) {
      json.attributeBegin(jsonText(row.name));
      json.rawValue([&](llvm::raw_ostream& out) { out << llvm::json::Value(row.values); });
      json.attributeEnd();
    }
  });
}

} // namespace lusv::cli
