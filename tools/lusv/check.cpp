#include "tools/lusv/commands.h"
#include "tools/lusv/evidence.h"
#include "tools/lusv/results.h"

#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace lusv::cli {
namespace {

ExitCode verdictCode(const Report& report) {
  const auto has = [&](Verdict verdict) {
    return std::ranges::count(report.properties, verdict, &PropertyResult::verdict) > 0;
  };
  if (has(Verdict::Falsifiable) || has(Verdict::Unreachable))
    return Violated;
  return has(Verdict::Unknown) || report.isIncomplete ? Unknown : Success;
}

} // namespace

int CheckCommand::run(Console& console) {
  EvidenceFolder traces(traceFolder, ".csv", console);
  EvidenceFolder certificates(certificateFolder, ".smt2", console);
  std::map<std::pair<std::string, std::string>, std::string> files;
  request.staticOnly = parseOnly || list;
  request.wantsCertificates = certificates.isWanted();
  std::atomic<bool>& interrupted = *catchInterrupts();
  request.interrupt = &interrupted;

  request.onDiagnostic = [&](const Diagnostic& diagnostic) { console.report(diagnostic); };
  request.onDebugText = [&](const std::string& text) { console.remark(text); };
  request.onProgress = [&](size_t open, uint32_t safeSteps, double seconds) {
    console.showProgress(
        llvm::formatv("{0} open, checked to depth {1}, {2:F1} s", open, safeSteps, seconds));
  };
  request.onResult = [&](const PropertyResult& result) {
    std::string& file = files[{result.node, result.name}];
    const std::string name = result.node + "." + result.name;
    if (result.trace && traces.isWanted())
      file = traces.write(name, result.trace->csv());
    if (!result.certificate.empty())
      file = certificates.write(name, result.certificate);
    if (!console.wantsJson())
      printResult(console, result, file);
    if (llvm::outs().has_error())
      interrupted = true;
  };

  const Report report =
      traces.prepare() && certificates.prepare() ? check(request) : Report{Failure::Other};
  if (!console.wantsJson() && list)
    printList(console, report);
  else if (!console.wantsJson() && !parseOnly && report.failure == Failure::None)
    printSummary(console, report);
  console.document([&](llvm::json::OStream& json) {
    if (list)
      json.attribute("nodes", report.nodes);
    json.attributeArray("properties", [&] {
      if (parseOnly && !list)
        return;
      for (const PropertyResult& result : report.properties)
        json.object([&] {
          json.attribute("node", jsonText(result.node));
          json.attribute("name", jsonText(result.name));
          if (!list)
            writeResult(json, result, files[{result.node, result.name}]);
        });
    });
  });
  if (report.failure != Failure::None)
    return exitCode(report.failure);
  if (traces.hasFailed() || certificates.hasFailed())
    return Other;
  return request.staticOnly && !report.isIncomplete ? Success : verdictCode(report);
}

} // namespace lusv::cli
