#include "tools/cli/console.h"

#include <llvm/ADT/StringExtras.h>

#include <csignal>
#include <sys/ioctl.h>
#include <unistd.h>

namespace lusv::cli {
namespace {

bool isTerminal(int stream) {
  return isatty(stream) != 0 && llvm::StringRef(std::getenv("TERM")) != "dumb";
}

bool usesColour(int stream) {
  return isTerminal(stream) && llvm::StringRef(std::getenv("NO_COLOR")).empty();
}

} // namespace

ExitCode exitCode(Failure failure) {
  return std::array{Success, Usage, BadInput, Other}[static_cast<int>(failure)];
}

std::atomic<bool>* catchInterrupts() {
  static std::atomic<bool> interrupted;
  for (const int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { interrupted = true; });
  return &interrupted;
}

ExitCode exitCode(const Report& report) {
  const auto has = [&](Verdict verdict) {
    return std::ranges::count(report.properties, verdict, &PropertyResult::verdict) > 0;
  };
  if (report.failure != Failure::None)
    return exitCode(report.failure);
  if (has(Verdict::Falsifiable) || has(Verdict::Unreachable))
    return Violated;
  return has(Verdict::Unknown) || report.isIncomplete ? Unknown : Success;
}

void writePlace(llvm::json::OStream& json, const Place& place) {
  if (!place.file.empty())
    json.attribute("file", jsonText(place.file));
  if (place.line != 0)
    json.attribute("line", place.line);
  if (place.column != 0)
    json.attribute("column", place.column);
}

Console::Console(bool json) : json_(json) {}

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
  const std::string text = "lusv: " + severity + ": " + printable(message) + "\n";
  report({severity, "", 0, 0, message, text, text});
}

bool Console::showProgress(const std::string& line) {
  showsProgress_ = isTerminal(STDERR_FILENO);
  if (showsProgress_)
    llvm::errs() << "\r\033[K" + line;
  return showsProgress_;
}

void Console::document(llvm::function_ref<void(llvm::json::OStream&)> fields) {
  if (!json_)
    return;
  writeDocument(out(), 2, fields);
  out() << "\n";
}

void Console::writeDocument(llvm::raw_ostream& to, unsigned indent,
                            llvm::function_ref<void(llvm::json::OStream&)> fields) const {
  llvm::json::OStream json(to, indent);
  json.object([&] {
    json.attribute("format", 1);
    fields(json);
    json.attributeArray("diagnostics", [&] {
      for (const Diagnostic& each : diagnostics_)
        json.object([&] {
          json.attribute("severity", each.severity);
          writePlace(json, {each.file, each.line, each.column});
          json.attribute("message", jsonText(each.message));
        });
    });
  });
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
