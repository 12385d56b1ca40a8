// The program's two output streams: results, and everything else.
#pragma once

#include "tools/formats/exit_code.h"
#include "tools/formats/json.h"
#include "tools/formats/text.h"

#include <atomic>
#include <map>

namespace lusv::cli {

using formats::ExitCode;
using enum formats::ExitCode;
using formats::exitCode;
using formats::printable;

enum class Colour : uint8_t { Red = 31, Green = 32, Yellow = 33 };

class Console {
public:
  explicit Console(bool json);
  /// For a command that writes no document, and whose inputs may be large.
  static void skipDigests();

  bool wantsJson() const { return json_; }
  /// Standard output, with the live line out of the way.
  llvm::raw_ostream& out();
  std::string paint(const std::string& text, Colour colour) const;
  size_t width() const;

  void report(const Diagnostic& diagnostic);
  void say(const std::string& severity, const std::string& message);
  void error(const std::string& message) { say("error", message); }
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  void remark(llvm::StringRef text);
  /// Shown until the next output. Returns false, and shows nothing, if this is not a terminal.
  bool showProgress(const std::string& line);

  /// With --json, writes the one document: the format, `fields`, and the diagnostics.
  void document(formats::JsonFields fields);
  /// The code to exit with: this one, unless output could not be written.
  int finish(int code);

  /// With the sources that have been read so far.
  formats::Provenance provenance() const;

  std::vector<std::string> arguments;
  std::string dialect;
  bool isQuiet = false; ///< Diagnostics are only kept.

private:
  void clearProgress();

  bool json_;
  bool showsProgress_ = false;
  std::vector<Diagnostic> diagnostics_;
  std::map<std::string, size_t> warnings_; ///< How often each has been given.
};

/// From now on, Ctrl-C, SIGTERM and SIGHUP set this flag instead of ending the program, and Ctrl-Z
/// stops the workers too.
std::atomic<bool>* catchInterrupts();

} // namespace lusv::cli
