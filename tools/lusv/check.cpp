#include "tools/cli/explanations.h"
#include "tools/cli/terminal.h"
#include "tools/formats/json.h"
#include "tools/formats/vcd.h"
#include "tools/lusv/commands.h"
#include "tools/lusv/evidence.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

#include <map>

namespace lusv::cli {
namespace {

/// The same for all shards of one question: its properties, its meaning and its sources.
std::string fingerprint(std::string names, const CheckRequest& request, const Report& report) {
  const ModelOptions& model = request.model;
  names += llvm::join_items(
      " ", model.dialect, model.intType, model.realType, llvm::join(model.modal.atoms, " "),
      llvm::join(model.modal.relations, " "), model.modal.atInitial ? "initial" : "");
  uint64_t sum = llvm::xxh3_64bits(names);
  for (const auto& [file, text] : report.sources)
    sum += llvm::xxh3_64bits(text);
  return llvm::utohexstr(sum, true);
}

} // namespace

int CheckCommand::run(Console& console, Files& files) {
  summaries.declare(files);
  files.addModel(request.path, request.model);
  EvidenceFolder traces("--trace", traceFolder, ".csv", files);
  EvidenceFolder waves("--vcd", vcdFolder, ".vcd", files);
  EvidenceFolder certificates("--certificate", certificateFolder, ".smt2", files);
  const bool wantsReport = !summaries.reportFile.empty();
  const bool explains = request.explain || request.core || request.cutSets;
  request.staticOnly = parseOnly || list;
  request.wantsCertificates = certificates.isWanted() || wantsReport;
  request.wantsSources = wantsReport || shard.count != 0;
  request.minimalCore = request.core;
  request.core |= wantsReport;
  request.explain |= wantsReport;
  std::atomic<bool>& interrupted = *catchInterrupts();
  request.interrupt = &interrupted;

  std::string allNames;
  request.selects = [&](const PropertyResult& result) {
    const std::string name = result.node + "." + result.name;
    allNames += name + "\n";
    files.addSourcesRead();
    if (shard.count != 0 && llvm::xxh3_64bits(name) % shard.count != shard.index - 1)
      return false;
    for (EvidenceFolder* folder : {&traces, &waves, &certificates})
      folder->expect(name);
    return true;
  };
  request.onDiagnostic = [&](const Diagnostic& diagnostic) { console.report(diagnostic); };
  request.onDebugText = [&](const std::string& text) { console.remark(text); };
  request.onProgress = [&](size_t open, uint32_t safeSteps, double seconds) {
    console.showProgress(
        llvm::formatv("{0} open, checked to depth {1}, {2:F1} s", open, safeSteps, seconds));
  };
  std::map<std::pair<std::string, std::string>, std::string> paths;
  request.onResult = [&](const PropertyResult& result) {
    std::string& file = paths[{result.node, result.name}];
    const std::string name = result.node + "." + result.name;
    if (result.trace && traces.isWanted())
      file = traces.write(name, result.trace->csv());
    if (result.trace && waves.isWanted())
      waves.write(name, formats::vcd(result.node, *result.trace));
    if (!result.certificate.empty() && certificates.isWanted())
      file = certificates.write(name, console.provenance().stamp(result.certificate));
    if (!console.wantsJson())
      printResult(console, result, file);
    if (llvm::outs().has_error())
      interrupted = true;
  };
  request.onShorterTrace = [&](const PropertyResult& result) {
    const std::string name = result.node + "." + result.name;
    if (traces.isWanted())
      traces.rewrite(name, result.trace->csv());
    if (waves.isWanted())
      waves.rewrite(name, formats::vcd(result.node, *result.trace));
    if (!console.wantsJson())
      printShorterTrace(console, result);
  };

  Report report = traces.prepare() && waves.prepare() && certificates.prepare()
                      ? check(request)
                      : Report{Failure::Other};
  files.addSourcesRead();
  if (!console.wantsJson() && list) {
    printList(console, report);
  } else if (!console.wantsJson() && !parseOnly && report.failure == Failure::None) {
    printSummary(console, report);
    for (const PropertyResult& result : report.properties)
      if (explains)
        printExplanations(console, result);
  }

  std::vector<PropertyResult> listed;
  if (request.staticOnly)
    listed.swap(report.properties);
  const ExitCode code = traces.hasFailed() || waves.hasFailed() || certificates.hasFailed()
                            ? Other
                            : exitCode(report);
  return summaries.write(
      console, files, "lusv: " + request.path, report, code, [&](llvm::json::OStream& json) {
        if (list)
          json.attribute("nodes", report.nodes);
        if (shard.count != 0)
          formats::writeShard(json, shard,
                              report.nodes.empty() ? "" : fingerprint(allNames, request, report));
        if (list)
          formats::writeList(json, listed);
        else
          formats::writeResults(json, report.properties, [&](const PropertyResult& result) {
            return paths[{result.node, result.name}];
          });
      });
}

} // namespace lusv::cli
