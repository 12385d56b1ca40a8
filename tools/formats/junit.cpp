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

  bool isError() const {
    return !isFailure() && (result->verdict == Verdict::Unknown || result->isInDoubt);
  }
  bool isFailure() const { return isBad(result->verdict) || !result->objections.empty(); }

  void addTo(XmlElement suite) const {
    XmlElement element = suite.line("testcase");
    element.set("classname", result->node)
        .set("name", result->name)
        .set("time", llvm::formatv("{0:F3}", result->seconds).str())
        .text("");
    const std::string strictly = strictText(*result);
    if (isError() || isFailure())
      element.child(isError() ? "error" : "failure")
          .set("type", strictly.empty() ? toString(result->verdict) : "strict")
          .set("message", strictly.empty()
                              ? toString(result->verdict) + (" (" + details(*result) + ")")
                              : strictly)
          .text(text);
  }
};

} // namespace

std::string junit(const Report& report, const std::vector<Diagnostic>& diagnostics,
                  const Provenance& run) {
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
  const PropertyResult modes{.node = "lusv", .name = "modes", .objections = report.objections};
  if (!report.objections.empty())
    suites["lusv"].push_back({&modes, ""});
  // The run's facts need a suite to stand in.
  if (suites.empty())
    suites["lusv"] = {};

  XmlDocument document("testsuites", 2);
  document.root().set("name", "lusv");
  for (const auto& [node, cases] : suites) {
    XmlElement suite = document.root().line("testsuite");
    suite.set("name", node.str())
        .set("tests", cases.size())
        .set("failures", std::ranges::count_if(cases, &Case::isFailure))
        .set("errors", std::ranges::count_if(cases, &Case::isError));
    XmlElement facts = suite.line("properties");
    for (const auto& [name, value] : run.facts())
      facts.line("property").set("name", name).set("value", value);
    for (const Case& each : cases)
      each.addTo(suite);
    if (!said.empty())
      suite.line("system-err").text(std::exchange(said, ""));
  }
  return document.toString();
}

} // namespace lusv::formats
