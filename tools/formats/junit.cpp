#include "tools/formats/junit.h"

#include "tools/formats/exit_code.h"
#include "tools/formats/result_text.h"
#include "tools/formats/xml.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/FormatVariadic.h>

namespace lusv::formats {
namespace {

struct Case {
  const PropertyResult* result;
  std::string text;

  bool isError() const { return result->verdict == Verdict::Unknown; }
  bool isFailure() const { return isBad(result->verdict); }

  void addTo(XmlElement suite) const {
    XmlElement element = suite.line("testcase");
    element.set("classname", result->node)
        .set("name", result->name)
        .set("time", llvm::formatv("{0:F3}", result->seconds).str())
        .text("");
    if (isError() || isFailure())
      element.child(isError() ? "error" : "failure")
          .set("type", toString(result->verdict))
          .set("message", toString(result->verdict) + (" (" + details(*result) + ")"))
          .text(text);
  }
};

} // namespace

std::string junit(const Report& report, const std::vector<Diagnostic>& diagnostics) {
  std::string said;
  for (const Diagnostic& diagnostic : diagnostics)
    said += diagnostic.text;
  llvm::MapVector<llvm::StringRef, std::vector<Case>> suites;
  for (const PropertyResult& result : report.properties)
    suites[result.node].push_back({&result, evidence(result, 100)});
  const PropertyResult unfinished{
      .node = "lusv", .name = "the whole run", .reason = "it did not finish"};
  if (report.failure != Failure::None || report.isIncomplete)
    suites["lusv"].push_back({&unfinished, said});

  XmlDocument document("testsuites", 2);
  document.root().set("name", "lusv");
  for (const auto& [node, cases] : suites) {
    XmlElement suite = document.root().line("testsuite");
    suite.set("name", node.str())
        .set("tests", cases.size())
        .set("failures", std::ranges::count_if(cases, &Case::isFailure))
        .set("errors", std::ranges::count_if(cases, &Case::isError));
    for (const Case& each : cases)
      each.addTo(suite);
    if (!said.empty())
      suite.line("system-err").text(std::exchange(said, ""));
  }
  return document.toString();
}

} // namespace lusv::formats
