#include "tools/cli/terminal.h"
#include "tools/formats/merger.h"
#include "tools/lusv/commands.h"

namespace lusv::cli {

int MergeCommand::run(Console& console, Files& files) const {
  summaries.declare(files);
  for (const std::string& path : paths)
    files.addInput(path);
  formats::Merger merger([&](const Diagnostic& diagnostic) { console.report(diagnostic); });
  for (const std::string& path : paths)
    merger.add(path);
  merger.findMissing();
  if (!console.wantsJson()) {
    for (const PropertyResult& result : merger.report.properties)
      printResult(console, result, "");
    printSummary(console, merger.report);
  }
  return summaries.write(console, files, "lusv: " + formats::count(paths.size(), "merged run"),
                         merger.report, exitCode(merger.report), [&](llvm::json::OStream& json) {
                           json.attribute("runs", merger.runs);
                           json.attribute("properties", merger.properties);
                         });
}

} // namespace lusv::cli
