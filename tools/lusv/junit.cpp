#include "tools/lusv/junit.h"

#include "tools/cli/terminal.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/FormatVariadic.h>

namespace lusv::cli {
namespace {

struct Suite {
  size_t tests = 0, failures = 0, errors = 0;
  std::string cases;

  void add(const PropertyResult& result, const std::string& text) {
    const Verdict verdict = result.verdict;
    ++tests;
    cases += "    <testcase" + xmlAttribute("classname", result.node) +
             xmlAttribute("name", result.name) +
             xmlAttribute("time", llvm::formatv("{0:F3}", result.seconds)) + ">";
    if (verdict != Verdict::Valid && verdict != Verdict::Reachable) {
      const std::string tag = verdict == Verdict::Unknown ? "error" : "failure";
      ++(verdict == Verdict::Unknown ? errors : failures);
      cases += "<" + tag + xmlAttribute("type", toString(verdict)) +
               xmlAttribute("message", toString(verdict) + (" (" + details(result) + ")")) + ">" +
               xmlText(text) + "</" + tag + ">";
    }
    cases += "</testcase>\n";
  }
};

} // namespace

std::string junit(const Report& report, const std::vector<Diagnostic>& diagnostics) {
  std::string said;
  for (const Diagnostic& diagnostic : diagnostics)
    said += diagnostic.text;
  llvm::MapVector<llvm::StringRef, Suite> suites;
  for (const PropertyResult& result : report.properties)
    suites[result.node].add(result, evidence(result, 100));
  if (report.failure != Failure::None || report.isIncomplete)
    suites["lusv"].add({.node = "lusv", .name = "the whole run", .reason = "it did not finish"},
                       said);

  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lusv\">\n";
  for (const auto& [node, suite] : suites) {
    text += "  <testsuite" + xmlAttribute("name", node.str()) +
            llvm::formatv(R"( tests="{0}" failures="{1}" errors="{2}">)", suite.tests,
                          suite.failures, suite.errors)
                .str() +
            "\n" + suite.cases;
    if (!said.empty())
      text += "    <system-err>" + xmlText(std::exchange(said, "")) + "</system-err>\n";
    text += "  </testsuite>\n";
  }
  return text + "</testsuites>\n";
}

} // namespace lusv::cli
