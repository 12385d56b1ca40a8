// A front for programs that call JKind or JRealizability. docs/callers.md is its manual.
#include "tools/cli/files.h"
#include "tools/lusv-jkind/advice.h"
#include "tools/lusv-jkind/tasks.h"

#include <llvm/Support/FileSystem.h>

#include <csignal>
#include <thread>
#include <unistd.h>

namespace {

using namespace lusv;
using jkind::Call;

/// JKind's own.
enum ExitCode : uint8_t { Done = 0, Broken = 248, BadInput = 251, NoFile = 253, BadFlags = 254 };

/// JKind's callers cancel a run with an end-of-text byte.
void listenForCancel(std::atomic<bool>& interrupted) {
  if (isatty(STDIN_FILENO) != 0)
    return;
  std::thread([&interrupted] {
    for (char byte = 0; read(STDIN_FILENO, &byte, 1) == 1;)
      if (byte == 3)
        interrupted = true;
  }).detach();
}

Failure ask(const Call& call, cli::Console& console, llvm::raw_ostream* xml) {
  llvm::raw_ostream& text = call.xmlToOutput ? llvm::nulls() : console.out();
  const auto printer = jkind::textWriter(text, call.isRealizability);
  const auto document = xml ? jkind::xmlWriter(*xml) : nullptr;
  jkind::Writer& writer = document ? *document : *printer;
  const Failure failure = !call.isRealizability ? checkProperties(call, writer, text)
                          : document ? checkRealizability(call, {document.get(), printer.get()})
                                     : checkRealizability(call, printer.get());
  writer.finish();
  return failure;
}

ExitCode run(Call& call, cli::Console& console) {
  CheckRequest& request = call.request;
  if (!llvm::sys::fs::is_regular_file(request.path)) {
    console.error("cannot find the file '" + request.path + "'");
    return NoFile;
  }
  const std::string xmlPath = call.wantsXml && !call.xmlToOutput ? request.path + ".xml" : "";
  cli::Files files(console);
  files.addOutput("-xml", xmlPath);
  files.addOutput("-write_advice", call.writeAdvice);
  files.addModel(request.path, request.model);
  std::atomic<bool>& interrupted = *cli::catchInterrupts();
  listenForCancel(interrupted);
  request.interrupt = &interrupted;
  request.onDiagnostic = [&](const Diagnostic& diagnostic) { console.report(diagnostic); };
  constexpr size_t mostListed = 100'000; // JKind has a stream for each element of an array.
  request.model.expand = mostListed;

  std::optional<jkind::Advice> advice;
  if (!call.readAdvice.empty() || !call.writeAdvice.empty())
    request.cache = advice.emplace().folder();
  if (llvm::Error error =
          call.readAdvice.empty() ? llvm::Error::success() : advice->read(call.readAdvice))
    console.say("warning", "skipped '" + call.readAdvice + "': " + toString(std::move(error)));

  std::error_code unwritten;
  std::optional<llvm::raw_fd_ostream> file;
  if (!xmlPath.empty())
    file.emplace(xmlPath, unwritten);
  const Failure failure = unwritten ? Failure::Other
                                    : ask(call, console,
                                          file               ? &*file
                                          : call.xmlToOutput ? &console.out()
                                                             : nullptr);
  if (file && file->has_error()) {
    unwritten = file->error();
    file->clear_error();
  }
  if (unwritten)
    console.error("cannot write '" + xmlPath + "': " + unwritten.message());
  if (unwritten || (failure == Failure::None && !call.writeAdvice.empty() &&
                    !files.write(call.writeAdvice, advice->text())))
    return Broken;
  return std::array{Done, BadFlags, BadInput, Broken}[static_cast<int>(failure)];
}

int answer(Call call) {
  cli::Console console(false);
  try {
    if (!call.error.empty()) {
      console.error(call.error);
      return console.finish(BadFlags);
    }
    if (!call.wantsVersion && !call.wantsHelp)
      return console.finish(run(call, console));
    console.out() << (call.wantsVersion
                          ? version() + "\n"
                          : "usage: lusv-jkind [-jkind | -jrealizability] [JKind's flags] FILE\n"
                            "Checks a Lustre program with lusv, and answers as JKind does.\n");
    return console.finish(Done);
  } catch (const cli::Clash& clash) {
    console.error(clash.message);
    return console.finish(BadFlags);
  } catch (const std::exception& error) {
    console.error(error.what());
    return console.finish(Broken);
  }
}

} // namespace

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  // Other threads may still be reading, so no static object may be destroyed.
  _exit(answer(jkind::readFlags({argv, argv + argc})));
}
