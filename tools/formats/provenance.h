// What a result is a result of.
#pragma once

#include <llvm/Support/JSON.h>

namespace lusv::formats {

struct Provenance {
  struct File {
    std::string path, sha256;
  };
  std::vector<std::string> arguments;
  std::string dialect; ///< Empty for a command that reads no model.
  std::vector<File> files;

  llvm::json::Value json() const;
  /// The same as names and values, each on one line.
  std::vector<std::pair<std::string, std::string>> facts() const;
  /// The certificate with those as comments, after its first line.
  std::string stamp(const std::string& certificate) const;
};

} // namespace lusv::formats
