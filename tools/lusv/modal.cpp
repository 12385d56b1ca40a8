#include "tools/lusv/commands.h"

#include <llvm/Support/FormatVariadic.h>

namespace lusv::cli {
namespace {

int print(Console& console, const ModalOutput& output, int code) {
  for (const Diagnostic& diagnostic : output.diagnostics)
    console.report(diagnostic);
  console.out() << output.text;
  return output.failure == Failure::None ? code : exitCode(output.failure);
}

} // namespace

int ModalCommand::check(Console& console, Files& files) const {
  files.addInput(formula);
  files.addInput(solution);
  const ModalCheck result = checkModal({formula}, {solution}, options.logic);
  return print(console, result, std::array{Success, Violated, Unknown}[result.status]);
}

int ModalCommand::solve(Console& console, Files& files) {
  files.addInput(formula);
  constexpr double secondsBetweenLines = 2;
  double lastLine = 0;
  options.interrupt = catchInterrupts();
  options.onProgress = [&](uint64_t worlds, uint64_t lemmas, double seconds) {
    const std::string line =
        llvm::formatv("c {0:F1} s, {1} worlds, {2} modal lemmas", seconds, worlds, lemmas);
    if (console.showProgress(line) || seconds < lastLine + secondsBetweenLines)
      return;
    console.remark(line + "\n");
    lastLine = seconds;
  };
  const ModalAnswer answer = solveModal({formula}, options);
  // As SAT solvers exit.
  return print(console, answer, std::array{0, 10, 20}[answer.status]);
}

int ModalCommand::draw(Console& console, Files& files) const {
  files.addInput(formula);
  files.addInput(solution);
  return print(console,
               drawModal({solution},
                         formula.empty() ? std::nullopt : std::optional(Source{formula}),
                         options.logic),
               Success);
}

} // namespace lusv::cli
