// A front for programs that call Kind 2. docs/integration.md is its manual.
#include "tools/cli/explanations.h"
#include "tools/cli/files.h"
#include "tools/cli/terminal.h"
#include "tools/formats/kind2/documents.h"
#include "tools/lusv-kind2/flags.h"

#include <llvm/Support/MemoryBuffer.h>

#include <csignal>
#include <unistd.h>

namespace {

using namespace lusv;
using kind2::Call;

/// A called node's own properties can be left out. What the caller owes always counts.
bool isSelected(const Call& call, const PropertyResult& result) {
  if (result.origin == Origin::NonVacuity)
    return call.checksNonVacuity;
  if (result.isToBeReached && !call.checksReach)
    return false;
  return !result.isInCallee || result.origin != Origin::Annotation || call.checksCallees;
}

Report run(Call& call, cli::Console& console) {
  CheckRequest& request = call.request;
  cli::Files files(console);
  files.addModel(request.path.empty() ? "-" : request.path, request.model);
  if (request.path.empty() || request.path == "-") {
    const auto text = llvm::MemoryBuffer::getSTDIN();
    if (!text) {
      console.error("cannot read standard input: " + text.getError().message());
      return {Failure::Request};
    }
    request.text = (*text)->getBuffer().str();
    request.path = call.shownPath.empty() ? "<stdin>" : call.shownPath;
  }
  size_t left = 0;
  request.interrupt = cli::catchInterrupts();
  request.selects = [&](const PropertyResult& result) {
    files.addSourcesRead();
    left += isSelected(call, result) ? 0 : 1;
    return isSelected(call, result);
  };
  request.onDiagnostic = [&](const Diagnostic& diagnostic) { console.report(diagnostic); };
  if (call.format == Call::Text)
    request.onResult = [&](const PropertyResult& result) { printResult(console, result, ""); };
  // The documents list each element of an array.
  constexpr size_t mostListed = 100'000;
  if (call.format != Call::Text)
    request.model.expand = mostListed;
  Report report = check(request);
  if (request.staticOnly)
    report.properties.clear();
  else if (left != 0)
    console.say("note", "left out " + formats::count(left, "check") +
                            "; see --check_subproperties, --check_reach and --check_nonvacuity");
  const auto isLate = [](const PropertyResult& result) { return result.reason == "timeout"; };
  if (llvm::any_of(report.properties, isLate))
    console.say("warning", "Wallclock timeout."); // Callers look for these words.
  return report;
}

int answer(Call call) {
  cli::Console console(false);
  if (call.wantsVersion || call.wantsHelp) {
    console.out() << (call.wantsVersion
                          ? version() + "\n"
                          : "usage: lusv-kind2 [-json | -xml] [Kind 2's flags] [FILE]\n"
                            "Checks a Lustre program with lusv, and answers as Kind 2 does.\n");
    return console.finish(cli::Success);
  }
  // Callers often read both streams as one document.
  console.isQuiet = call.format != Call::Text;
  for (const std::string& note : call.notes)
    console.say("note", note);
  for (const std::string& error : call.errors)
    console.error(error);
  Report report{Failure::Request};
  try {
    if (call.errors.empty())
      report = run(call, console);
  } catch (const cli::Clash& clash) {
    console.isQuiet = false;
    console.error(clash.message);
    return console.finish(cli::Usage);
  } catch (const std::exception& error) {
    console.error(std::string("internal error: ") + error.what());
    report.failure = Failure::Other;
  }
  if (call.format == Call::Text) {
    printSummary(console, report);
    for (const PropertyResult& result : report.properties)
      printExplanations(console, result);
  } else {
    (call.format == Call::Json ? formats::kind2::writeJson : formats::kind2::writeXml)(
        console.out(), call.request, report, console.diagnostics());
  }
  return console.finish(call.onlyErrorsFail ? cli::exitCode(report.failure)
                                            : cli::exitCode(report));
}

} // namespace

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  // After a timeout a thread may still be reading the model, so no static object may be destroyed.
  _exit(answer(kind2::readFlags({argv + 1, argv + argc})));
}
