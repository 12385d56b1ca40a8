#include "tools/lsp/verification.h"

#include "tools/formats/exit_code.h"
#include "tools/formats/report/report.h"
#include "tools/formats/result_text.h"
#include "tools/formats/text.h"

#include <lusv/realize.h>

namespace lusv::lsp {
namespace {

std::string verdictOf(const PropertyResult& result) {
  return result.node + "." + result.name + ": " + toString(result.verdict) + " (" +
         formats::details(result) + ")";
}

} // namespace

std::vector<Diagnostic> Verification::marks() const {
  constexpr unsigned restOfLine = 1 << 20;
  std::vector<Diagnostic> all = diagnostics;
  for (const PropertyResult& result : results)
    all.push_back({.severity = formats::isBad(result.verdict)       ? "error"
                               : result.verdict == Verdict::Unknown ? "warning"
                                                                    : "verdict",
                   .file = result.place.file,
                   .line = result.place.line,
                   .column = result.place.column,
                   .message = verdictOf(result),
                   .length = restOfLine});
  return all;
}

std::string Verification::describe(const std::string& path, unsigned line) const {
  constexpr size_t width = 100;
  std::string text;
  for (const PropertyResult& result : results)
    if (result.place.line == line && canonical(result.place.file) == path)
      text += fenced(
          "text", formats::jsonText(verdictOf(result) + "\n" + formats::evidence(result, width)));
  return text;
}

std::string Verification::html(const std::string& path, const std::string& dialect) const {
  return formats::htmlReport("lusv: " + path, report.value(), diagnostics, {{"lsp"}, dialect});
}

void verify(CheckRequest request, bool isRealizability, const Update& update) {
  // Many results at once are shown together, at the next tick.
  bool isUnshown = false;
  const auto change = [&](const std::function<void(Verification&)>& how) {
    update(how, false);
    isUnshown = true;
  };
  request.onTick = [&] { update([](Verification&) {}, std::exchange(isUnshown, false)); };
  request.onDiagnostic = [&](const Diagnostic& said) {
    change([&](Verification& run) { run.diagnostics.push_back(said); });
  };
  request.onResult = [&](const PropertyResult& result) {
    change([&](Verification& run) { run.results.push_back(result); });
  };
  request.wantsSources = request.wantsCertificates = request.explain = request.core = true;
  Report report = !isRealizability ? check(request)
                                   : realize({.path = request.path,
                                              .text = request.text,
                                              .model = request.model,
                                              .wantsCertificates = true,
                                              .wantsSources = true,
                                              .timeoutSeconds = request.timeoutSeconds,
                                              .memoryMegabytes = request.memoryMegabytes,
                                              .jobs = request.jobs,
                                              .interrupt = request.interrupt,
                                              .onDiagnostic = request.onDiagnostic});
  report.isPastLimits = {};
  update(
      [&](Verification& run) {
        run.results = report.properties;
        run.report = std::move(report);
      },
      true);
}

} // namespace lusv::lsp
