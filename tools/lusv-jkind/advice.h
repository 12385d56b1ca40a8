// An advice file holds the entries of a cache, so nothing in it is trusted.
#pragma once

#include <llvm/Support/Error.h>

#include <filesystem>

namespace lusv::jkind {

/// A cache that lasts for one run.
class Advice {
public:
  Advice();
  Advice(const Advice&) = delete;
  Advice& operator=(const Advice&) = delete;
  ~Advice();

  std::string folder() const { return folder_; }
  llvm::Error read(const std::string& path);
  /// The entries that this run wrote, or else those that it was given.
  std::string text() const;

private:
  std::filesystem::path folder_;
  std::vector<std::string> given_;
};

} // namespace lusv::jkind
