#include "tools/lusv/commands.h"
#include "tools/lusv/evidence.h"
#include "tools/lusv/junit.h"
#include "tools/lusv/report/report.h"

namespace lusv::cli {

int Summaries::write(Console& console, const std::string& title, const Report& report,
                     ExitCode code, llvm::function_ref<void(llvm::json::OStream&)> fields) const {
  const auto withCode = [&](llvm::json::OStream& json) {
    fields(json);
    json.attribute("exit_code", static_cast<int>(code));
  };
  if (!junitFile.empty() && !writeFile(console, junitFile, junit(report, console.diagnostics())))
    code = Other;
  if (!reportFile.empty()) {
    std::string document;
    llvm::raw_string_ostream out(document);
    console.writeDocument(out, 0, withCode);
    if (!writeFile(console, reportFile, htmlReport(title, document, report)))
      code = Other;
  }
  console.document(withCode);
  return code;
}

} // namespace lusv::cli
