#include "tools/lusv/commands.h"

namespace lusv::cli {

int ExportCommand::run(Console& console, Files& files) const {
  files.addOutput("--output", file);
  files.addModel(request.path, request.model);
  const Export result = exportModel(request);
  files.addSourcesRead();
  for (const Diagnostic& diagnostic : result.diagnostics)
    console.report(diagnostic);
  if (result.failure != Failure::None)
    return exitCode(result.failure);
  if (!file.empty())
    return files.write(file, result.text) ? Success : Other;
  console.out() << result.text;
  return Success;
}

} // namespace lusv::cli
