#include "tools/cli/terminal.h"

#include "tools/formats/result_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace lusv::cli {
namespace {

std::string fullName(const PropertyResult& result) {
  return printable(result.node + "." + result.name);
}

void printEvidence(Console& console, const PropertyResult& result) {
  const std::string table = formats::evidence(result, console.width() - 2);
  for (const llvm::StringRef line : llvm::split(table, '\n'))
    console.out() << (line.empty() ? "" : "  ") << line << "\n";
}

} // namespace

void printShorterTrace(Console& console, const PropertyResult& result) {
  console.out() << "A shorter trace for " << fullName(result) << " ("
                << printable(formats::details(result)) << "):\n";
  printEvidence(console, result);
  console.out().flush();
}

void printResult(Console& console, const PropertyResult& result, const std::string& file) {
  const Verdict verdict = result.verdict;
  const Colour colour = verdict == Verdict::Unknown ? Colour::Yellow
                        : formats::isBad(verdict)   ? Colour::Red
                                                    : Colour::Green;

  llvm::raw_ostream& out = console.out();
  out << fullName(result) << ": " << console.paint(toString(verdict), colour) << " ("
      << printable(formats::details(result)) << llvm::formatv(", {0:F2} s)\n", result.seconds);
  if (result.optimum != Optimum::NotAsked)
    out << "  " << formats::describe(result.optimum).sentence << "\n";
  if (!file.empty())
    out << "  " << (result.certificate.empty() ? "trace: " : "certificate: ") << file << "\n";
  if (result.trace || !result.conflicts.empty())
    printEvidence(console, result);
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
  for (const PropertyResult& result : report.properties)
    if (!result.objections.empty())
      out << console.paint("Under --strict", Colour::Red) << ", " << fullName(result)
          << " fails: " << printable(formats::strictText(result)) << "\n";
  if (const size_t open = llvm::count_if(report.properties, [](const PropertyResult& result) {
        return result.isInDoubt && result.objections.empty();
      }))
    out << console.paint("Under --strict", Colour::Yellow) << ", it is unknown of "
        << formats::count(open, "proof") << " whether " << (open == 1 ? "it means" : "they mean")
        << " anything\n";
  for (const std::string& objection : report.objections)
    out << console.paint("Under --strict", Colour::Red)
        << ", the run fails: " << printable(objection) << "\n";
  if (const size_t recalled =
          std::ranges::count(report.properties, "cache", &PropertyResult::engine))
    out << "From the cache, and checked again on this model: " << recalled << "\n";
  if (report.properties.size() < 2)
    return;
  llvm::ListSeparator comma;
  out << report.properties.size()
      << (report.properties[0].origin == Origin::Contract ? " contracts: " : " properties: ");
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
