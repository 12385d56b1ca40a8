#include "tools/lusv/evidence.h"

#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace lusv::cli {

bool EvidenceFolder::prepare() {
  files_.addFolder(option_, folder_);
  return files_.createFolder(folder_);
}

std::string EvidenceFolder::pathFor(const std::string& name, std::set<std::string>& taken) const {
  // A label is any text, so it is cut down to what is safe in a file's name everywhere.
  constexpr size_t longest = 120;
  std::string plain;
  for (const char c : llvm::StringRef(name).take_front(longest)) {
    const bool joins =
        !plain.empty() && (c == '-' || c == '~' || (c == '.' && plain.back() != '.'));
    plain += llvm::isAlnum(c) || joins ? c : '_';
  }
  std::string stem = plain;
  for (unsigned n = 2; !taken.insert(llvm::StringRef(stem).lower()).second; ++n)
    stem = plain + "-" + std::to_string(n);
  return std::filesystem::path(folder_) / (stem + extension_);
}

void EvidenceFolder::expect(const std::string& name) {
  if (isWanted())
    files_.addOutput(option_, pathFor(name, expected_));
}

std::string EvidenceFolder::write(const std::string& name, const std::string& contents) {
  paths_[name] = pathFor(name, written_);
  return rewrite(name, contents);
}

std::string EvidenceFolder::rewrite(const std::string& name, const std::string& contents) {
  std::string path = paths_.at(name);
  if (files_.write(path, contents))
    return path;
  hasFailed_ = true;
  return "";
}

} // namespace lusv::cli
