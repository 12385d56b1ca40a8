#include "tools/formats/coverage.h"
#include "tools/lusv/commands.h"
#include "tools/lusv/evidence.h"

#include <llvm/Support/FormatVariadic.h>

#include <filesystem>

namespace lusv::cli {

void CoverageCommand::prepare(Console& console, Files& files) {
  summaries.declare(files);
  files.addModel(request.path, request.model);
  for (const std::string& test : request.tests)
    files.addInput(test);
  request.interrupt = catchInterrupts();
  request.onDiagnostic = [&](const Diagnostic& diagnostic) { console.report(diagnostic); };
  request.onProgress = [&](size_t open, double seconds) {
    console.showProgress(llvm::formatv("{0} open, {1:F1} s", open, seconds));
  };
}

int CoverageCommand::conclude(Console& console, Files& files, const Coverage& coverage,
                              ExitCode code) const {
  if (!console.wantsJson() && coverage.failure == Failure::None)
    console.out() << formats::coverageText(coverage);
  if (coverage.failure != Failure::None)
    code = exitCode(coverage.failure);
  return summaries.write(
      console, files, "lusv coverage: " + request.path, {.sources = coverage.sources},
      code == Success && coverage.isIncomplete ? Unknown : code, [&](llvm::json::OStream& json) {
        formats::writeCoverage(json, coverage, request.criterion, request.tests);
      });
}

int CoverageCommand::measure(Console& console, Files& files) {
  prepare(console, files);
  const Coverage coverage = measureCoverage(request);
  files.addSourcesRead();
  return conclude(console, files, coverage, Success);
}

int CoverageCommand::generate(Console& console, Files& files) {
  prepare(console, files);
  EvidenceFolder tests("--out", folder, ".csv", files);
  const Coverage coverage = tests.prepare() ? generateTests(request) : Coverage{Failure::Other};
  files.addSourcesRead();
  const size_t digits = std::to_string(coverage.tests.size()).size();
  uint64_t steps = 0;
  for (const auto [position, test] : llvm::enumerate(coverage.tests)) {
    std::string name = std::to_string(position + 1);
    name = coverage.node + ".test-" + name.insert(0, digits - name.size(), '0');
    tests.expect(name);
    request.tests.push_back(tests.write(name, test.csv()));
    steps += test.length();
  }
  std::error_code unreadable;
  size_t others = 0;
  for (const std::filesystem::path& each : std::filesystem::directory_iterator(folder, unreadable))
    others += each.extension() == ".csv" && !llvm::is_contained(request.tests, each) ? 1 : 0;
  if (others != 0 && coverage.failure == Failure::None)
    console.say("warning", "'" + folder + "' also holds " + formats::count(others, "CSV file") +
                               " that this run did not write");
  if (!console.wantsJson() && coverage.failure == Failure::None)
    console.out() << formats::count(coverage.tests.size(), "test") << " of "
                  << formats::count(steps, "step") << " in " << printable(folder) << "\n";
  const bool isOpen = std::ranges::count(coverage.obligations, Obligation::Status::Unknown,
                                         &Obligation::status) != 0;
  return conclude(console, files, coverage, tests.hasFailed() ? Other : isOpen ? Unknown : Success);
}

} // namespace lusv::cli
