// The program's two output streams: results, and everything else.
#pragma once

#include <llvm/Support/JSON.h>
#include <lusv/check.h>

#include "tools/cli/text.h"
#include <atomic>
#include <map>

namespace lusv::cli {

enum ExitCode : uint8_t {
  Success = 0,
  Other = 1,
  Usage = 2,
  BadInput = 3,
  Unknown = 30,
  Violated = 40
};

ExitCode exitCode(Failure failure);
ExitCode exitCode(const Report& report);

enum class Colour : uint8_t { Red = 31, Green = 32, Yellow = 33 };

class Console {
public:
  explicit Console(bool json);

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
  void document(llvm::function_ref<void(llvm::json::OStream&)> fields);
  void writeDocument(llvm::raw_ostream& to, unsigned indent,
                     llvm::function_ref<void(llvm::json::OStream&)> fields) const;
  /// The code to exit with: this one, unless output could not be written.
  int finish(int code);

  bool isQuiet = false; ///< Diagnostics are only kept.

private:
  void clearProgress();

  bool json_;
  bool showsProgress_ = false;
  std::vector<Diagnostic> diagnostics_;
  std::map<std::string, size_t> warnings_; ///< How often each has been given.
};

/// From now on, Ctrl-C and SIGTERM set this flag instead of ending the program.
std::atomic<bool>* catchInterrupts();

/// Writes `file`, `line` and `column`, so far as the place has them.
void writePlace(llvm::json::OStream& json, const Place& place);

} // namespace lusv::cli
