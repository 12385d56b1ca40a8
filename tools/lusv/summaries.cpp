#include "tools/formats/junit.h"
#include "tools/formats/report/report.h"
#include "tools/lusv/commands.h"

namespace lusv::cli {

void Summaries::declare(Files& files) const {
  files.addOutput("--report", reportFile);
  files.addOutput("--junit", junitFile);
}

int Summaries::write(Console& console, Files& files, const std::string& title, const Report& report,
                     ExitCode code, formats::JsonFields fields) const {
  const auto withCode = [&](llvm::json::OStream& json) {
    fields(json);
    formats::writeObjections(json, report.objections);
    json.attribute("exit_code", static_cast<int>(code));
  };
  if (!junitFile.empty() &&
      !files.write(junitFile, formats::junit(report, console.diagnostics(), console.provenance())))
    code = Other;
  if (!reportFile.empty()) {
    std::string document;
    llvm::raw_string_ostream out(document);
    formats::writeDocument(out, 0, console.diagnostics(), console.provenance(), withCode);
    bool isCut = false;
    if (!files.write(reportFile,
                     formats::htmlReport(title, document, report, console.provenance(), &isCut)))
      code = Other;
    if (isCut)
      console.say("warning",
                  "a limit was reached, so the report has the values of some streams only");
  }
  console.document(withCode);
  return code;
}

} // namespace lusv::cli
