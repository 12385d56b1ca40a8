#include "tools/cli/terminal.h"
#include "tools/lusv/commands.h"
#include "tools/lusv/evidence.h"

#include <llvm/Support/FormatVariadic.h>

namespace lusv::cli {

int RealizeCommand::run(Console& console, Files& files) {
  summaries.declare(files);
  files.addOutput("--implement", implementationFile);
  files.addModel(request.path, request.model);
  EvidenceFolder certificates("--certificate", certificateFolder, ".smt2", files);
  request.wantsSources = !summaries.reportFile.empty();
  request.wantsCertificates = certificates.isWanted() || request.wantsSources;
  request.wantsImplementation = !implementationFile.empty();
  request.interrupt = catchInterrupts();

  request.onDiagnostic = [&](const Diagnostic& diagnostic) { console.report(diagnostic); };
  request.onContract = [&](const PropertyResult& result) {
    files.addSourcesRead();
    certificates.expect(result.node + "." + result.name);
  };
  request.onProgress = [&](size_t open, double seconds) {
    console.showProgress(llvm::formatv("{0} open, {1:F1} s", open, seconds));
  };
  std::map<std::string, std::string> paths;
  request.onResult = [&](const PropertyResult& result) {
    if (!result.certificate.empty() && certificates.isWanted())
      paths[result.node] = certificates.write(result.node + "." + result.name,
                                              console.provenance().stamp(result.certificate));
    if (!console.wantsJson())
      printResult(console, result, paths[result.node]);
  };

  const Report report = certificates.prepare() ? realize(request) : Report{Failure::Other};
  files.addSourcesRead();
  if (!console.wantsJson() && report.failure == Failure::None)
    printSummary(console, report);
  // With nothing to implement, an earlier implementation is worth more than a copy of the model.
  const bool implements =
      !report.implementation.empty() &&
      std::ranges::count(report.properties, Verdict::Realizable, &PropertyResult::verdict) != 0;
  if (request.wantsImplementation && !implements && report.failure == Failure::None)
    console.say("note", "no contract is known to be realizable, so --implement writes nothing");
  const bool isWritten = !implements || files.write(implementationFile, report.implementation);
  return summaries.write(console, files, "lusv realize: " + request.path, report,
                         certificates.hasFailed() || !isWritten ? Other : exitCode(report),
                         [&](llvm::json::OStream& json) {
                           formats::writeResults(
                               json, report.properties,
                               [&](const PropertyResult& result) { return paths[result.node]; });
                         });
}

} // namespace lusv::cli
