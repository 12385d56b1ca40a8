// The files of one run. No output may be an input or another output, however its path is spelt.
#pragma once

#include "tools/cli/console.h"

namespace lusv::cli {

/// Ends a run that would lose data. It is no std::exception, so that it passes through the library.
struct Clash {
  std::string message;
  bool isOfStandardOutput = false; ///< Then nothing more may be printed there.
};

/// Declare the outputs, then the inputs. Each function throws Clash where two are one file.
class Files {
public:
  /// Standard output is the first output, and each source that is read from now on is an input.
  explicit Files(Console& console);

  /// `option` names the output in messages. An empty path stands for none, here and below.
  void addOutput(const std::string& option, const std::string& path);
  /// Outputs may share a folder.
  void addFolder(const std::string& option, const std::string& path);
  /// `-` is standard input.
  void addInput(const std::string& path);
  /// With its modal formulas and all that it may include, even if reading it will stop early.
  void addModel(const std::string& path, const ModelOptions& options);
  /// Adds the sources that have been read since the last call, such as those that a pipe includes.
  void addSourcesRead();

  /// A failure is reported.
  bool createFolder(const std::string& folder);
  /// Creates its folder too. The file appears whole or not at all; a failure is reported.
  bool write(const std::string& path, const std::string& contents);

private:
  /// Gives what tells the output apart from all other files, if it has data to lose.
  std::optional<std::string> requireUnused(const std::string& what, const std::string& path) const;

  Console& console_;
  /// By the file's identity, the words for it in a message.
  std::map<std::string, std::string> inputs_, outputs_;
};

} // namespace lusv::cli
