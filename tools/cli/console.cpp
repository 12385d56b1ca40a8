#include "tools/cli/console.h"

#include "ir/read_observer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SHA256.h>

#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <sys/ioctl.h>
#include <unistd.h>

namespace lusv::cli {
namespace {

std::mutex digestsLock;
std::vector<formats::Provenance::File> digests;

void noteContent(const std::string& path, const std::string& bytes) {
  const std::scoped_lock lock(digestsLock);
  if (std::ranges::count(digests, path, &formats::Provenance::File::path) == 0)
    digests.push_back(
        {path, llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(bytes)), true)});
}

bool isTerminal(int stream) {
  return isatty(stream) != 0 && llvm::StringRef(std::getenv("TERM")) != "dumb";
}

bool usesColour(int stream) {
  return isTerminal(stream) && llvm::StringRef(std::getenv("NO_COLOR")).empty();
}

} // namespace

std::atomic<bool>* catchInterrupts() {
  static std::atomic<bool> interrupted;
  for (const int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { interrupted = true; });
  // Under nohup it is ignored, and stays so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
    std::signal(SIGHUP, [](int) { interrupted = true; });
  std::signal(SIGTSTP, [](int) {
    suspendWorkers(true);
    std::raise(SIGSTOP);
    suspendWorkers(false);
  });
  return &interrupted;
}

Console::Console(bool json) : json_(json) {
  ir::contentObserver = noteContent;
  // The next file to be opened would take the place of a closed stream. Results must not vanish in
  // silence, so only standard error can then be written.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
}

void Console::clearProgress() {
  if (std::exchange(showsProgress_, false))
    llvm::errs() << "\r\033[K";
}

llvm::raw_ostream& Console::out() {
  clearProgress();
  return llvm::outs();
}

std::string Console::paint(const std::string& text, Colour colour) const {
  if (!usesColour(STDOUT_FILENO))
    return text;
  return "\033[1;" + std::to_string(static_cast<int>(colour)) + "m" + text + "\033[0m";
}

size_t Console::width() const {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 100;
}

void Console::remark(llvm::StringRef text) {
  out().flush();
  llvm::errs() << text;
}

void Console::report(const Diagnostic& diagnostic) {
  constexpr size_t mostAlike = 5;
  diagnostics_.push_back(diagnostic);
  if (isQuiet)
    return;
  // A generated model can earn the same warning hundreds of times.
  if (const size_t alike = diagnostic.severity == "warning" ? ++warnings_[diagnostic.message] : 0;
      alike > mostAlike) {
    if (alike == mostAlike + 1)
      remark("lusv: note: there are more such warnings; --json lists them all\n");
    return;
  }
  remark(usesColour(STDERR_FILENO) ? diagnostic.colouredText : diagnostic.text);
}

void Console::say(const std::string& severity, const std::string& message) {
  report(formats::placeless(severity, message));
}

bool Console::showProgress(const std::string& line) {
  showsProgress_ = isTerminal(STDERR_FILENO);
  if (showsProgress_)
    llvm::errs() << "\r\033[K" + line;
  return showsProgress_;
}

void Console::skipDigests() { ir::contentObserver = nullptr; }

formats::Provenance Console::provenance() const {
  const std::scoped_lock lock(digestsLock);
  return {arguments, dialect, digests};
}

void Console::document(formats::JsonFields fields) {
  if (!json_)
    return;
  formats::writeDocument(out(), 2, diagnostics_, provenance(), fields);
  out() << "\n";
}

int Console::finish(int code) {
  out().flush();
  if (!llvm::outs().has_error())
    return code;
  llvm::errs() << "lusv: error: cannot write the output: " << llvm::outs().error().message()
               << "\n";
  return Other;
}

} // namespace lusv::cli
