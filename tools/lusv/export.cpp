#include "tools/lusv/commands.h"
#include "tools/lusv/evidence.h"

namespace lusv::cli {

int ExportCommand::run(Console& console) const {
  const Export result = exportModel(request);
  for (const Diagnostic& diagnostic : result.diagnostics)
    console.report(diagnostic);
  if (result.failure != Failure::None)
    return exitCode(result.failure);
  if (!file.empty())
    return writeFile(console, file, result.text) ? Success : Other;
  console.out() << result.text;
  return Success;
}

} // namespace lusv::cli
