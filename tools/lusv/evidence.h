// The files that users take away: one for each counterexample or proof.
#pragma once

#include "tools/cli/console.h"

#include <set>

namespace lusv::cli {

/// Creates its folder too. The file appears whole or not at all; a failure is reported.
bool writeFile(Console& console, const std::string& path, const std::string& contents);

class EvidenceFolder {
public:
  /// With no folder, nothing is written.
  EvidenceFolder(std::string folder, std::string extension, Console& console)
      : folder_(std::move(folder)), extension_(std::move(extension)), console_(console) {}

  bool isWanted() const { return !folder_.empty(); }
  /// Creates the folder, so that a bad one shows before any work is done.
  bool prepare();
  /// Gives its path, or nothing after reporting an error.
  std::string write(const std::string& name, const std::string& contents);
  bool hasFailed() const { return hasFailed_; }

private:
  std::string folder_, extension_;
  Console& console_;
  std::set<std::string> taken_;
  bool hasFailed_ = false;
};

} // namespace lusv::cli
