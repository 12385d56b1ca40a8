// A drop-in for mdk-verifier: the same call, texts and exit code. docs/modal.md has the
// differences.
#include "frontend/intohylo/reader.h"
#include "modal/check/judge.h"

using namespace lusv;

int main(int argc, char** argv) {
  if (argc != 2 || llvm::StringRef(argv[1]).starts_with("-")) {
    llvm::errs() << "usage: mdk-verifier FORMULA.intohylo < SOLUTION\n";
    return 2;
  }
  llvm::Expected<ir::SourceRef> problem = ir::readSource(argv[1]);
  llvm::Expected<ir::SourceRef> solution = problem ? ir::readSource("-") : problem.takeError();
  if (!solution) {
    llvm::outs() << "ERROR: " << llvm::toString(solution.takeError()) << "\n";
    return 2;
  }
  ir::Diagnostics diagnostics;
  const std::optional<ir::Formula> formula = intohylo::read(*problem, diagnostics);
  llvm::outs() << (formula ? modal::judge(*formula, *solution, false, diagnostics).text
                           : modal::errorLine(diagnostics));
  for (const ir::Diagnostic& diagnostic : diagnostics.all())
    if (diagnostic.severity != ir::Severity::Error)
      llvm::errs() << ir::render(diagnostic);
  return 0;
}
