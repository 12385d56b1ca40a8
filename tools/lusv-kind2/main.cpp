// A front for programs that call Kind 2. docs/callers.md is its manual.
#include "tools/lusv-kind2/tasks.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <csignal>
#include <unistd.h>

namespace {

using namespace lusv;
using kind2::Call;

/// The program is read once, since it may come through a pipe and be needed twice.
bool readProgram(kind2::Session& session, bool isNeededTwice) {
  CheckRequest& request = session.call.request;
  const bool isPiped = request.path.empty() || request.path == "-";
  if (isPiped || (isNeededTwice && !llvm::sys::fs::is_regular_file(request.path))) {
    const auto text = llvm::MemoryBuffer::getFileOrSTDIN(isPiped ? "-" : request.path);
    if (!text) {
      session.say("error", "cannot read " +
                               (isPiped ? "standard input" : "'" + request.path + "'") + ": " +
                               text.getError().message());
      return false;
    }
    request.text = (*text)->getBuffer().str();
  }
  if (isPiped)
    request.path = session.call.shownPath.empty() ? "<stdin>" : session.call.shownPath;
  return true;
}

Report run(kind2::Session& session) {
  const Call& call = session.call;
  CheckRequest& request = session.call.request;
  const bool needsIndex = call.wantsDeclarations || request.core || call.task == Call::CutSets ||
                          call.task == Call::Realizability ||
                          (request.modular && !request.model.node.empty());
  if (!readProgram(session, needsIndex))
    return {Failure::Request};
  request.interrupt = cli::catchInterrupts();
  request.onDiagnostic = [&](const Diagnostic& diagnostic) { session.document.log(diagnostic); };
  // The documents list each element of an array.
  constexpr size_t mostListed = 100'000;
  if (call.format != Call::Text)
    request.model.expand = mostListed;
  if (needsIndex)
    session.index = indexOf(
        {request.path, request.text, request.model, request.timeoutSeconds, request.interrupt});
  for (const Symbol& symbol : session.index.symbols)
    if (call.wantsDeclarations)
      session.document.declaration(session.index, symbol);

  Report report = request.staticOnly                 ? checkProperties(session)
                  : call.task == Call::Realizability ? checkContracts(session)
                  : call.task == Call::Interpreter   ? interpret(session)
                                                     : checkProperties(session);
  const auto isLate = [](const PropertyResult& result) { return result.reason == "timeout"; };
  if (llvm::any_of(report.properties, isLate) || (report.isIncomplete && !*request.interrupt))
    session.say("warning", "Wallclock timeout."); // Callers look for these words, and last.
  return report;
}

int answer(const Call& call) {
  cli::Console console(false);
  if (call.wantsVersion || call.wantsHelp) {
    console.out() << (call.wantsVersion
                          ? version() + "\n"
                          : "usage: lusv-kind2 [-json | -ijson | -xml] [Kind 2's flags] [FILE]\n"
                            "Checks a Lustre program with lusv, and answers as Kind 2 does.\n");
    return console.finish(cli::Success);
  }
  cli::Files files(console);
  try {
    files.addInput(call.inputsFile);
    files.addModel(call.request.path.empty() ? "-" : call.request.path, call.request.model);
    const std::unique_ptr<kind2::Document> document =
        call.format == Call::Text ? kind2::textDocument(console)
        : call.format == Call::Xml
            ? formats::kind2::xmlDocument(console.out(), call.request)
            : formats::kind2::jsonDocument(console.out(), call.request, call.format == Call::Json);
    kind2::Session session{call, files, *document};
    // An editor would show each note at every keystroke.
    for (const std::string& note : call.wantsDeclarations ? std::vector<std::string>() : call.notes)
      session.say("note", note);
    for (const std::string& error : call.errors)
      session.say("error", error);
    Report report{Failure::Request};
    try {
      if (call.errors.empty())
        report = run(session);
      // A caller that is still writing the program would not get to read the error.
      else if (call.request.path.empty() && isatty(STDIN_FILENO) == 0)
        readProgram(session, false);
    } catch (const std::exception& error) {
      session.say("error", std::string("internal error: ") + error.what());
      report.failure = Failure::Other;
    }
    document->finish(report);
    return console.finish(call.onlyErrorsFail || call.task == Call::CutSets
                              ? cli::exitCode(report.failure)
                              : cli::exitCode(report));
  } catch (const cli::Clash& clash) {
    console.error(clash.message);
    return console.finish(cli::Usage);
  }
}

} // namespace

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  // After a timeout a thread may still be reading the model, so no static object may be destroyed.
  _exit(answer(kind2::readFlags({argv + 1, argv + argc})));
}
