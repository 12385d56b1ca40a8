// The files that users take away: one for each counterexample or proof.
#pragma once

#include "tools/cli/files.h"

#include <map>
#include <set>

namespace lusv::cli {

class EvidenceFolder {
public:
  /// With no folder, nothing is written.
  EvidenceFolder(std::string option, std::string folder, std::string extension, Files& files)
      : option_(std::move(option)), folder_(std::move(folder)), extension_(std::move(extension)),
        files_(files) {}

  bool isWanted() const { return !folder_.empty(); }
  /// Creates the folder, so that a bad one shows before any work is done.
  bool prepare();
  /// Declares the file that a property may get, so that a clash shows before it is solved.
  void expect(const std::string& name);
  /// Gives its path, or nothing after reporting an error.
  std::string write(const std::string& name, const std::string& contents);
  /// The same, into the file that write() chose.
  std::string rewrite(const std::string& name, const std::string& contents);
  bool hasFailed() const { return hasFailed_; }

private:
  std::string pathFor(const std::string& name, std::set<std::string>& taken) const;

  std::string option_, folder_, extension_;
  Files& files_;
  std::set<std::string> expected_, written_;
  std::map<std::string, std::string> paths_;
  bool hasFailed_ = false;
};

} // namespace lusv::cli
