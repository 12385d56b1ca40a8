#include "tools/lusv/evidence.h"

#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace lusv::cli {

bool EvidenceFolder::prepare() {
  std::error_code error;
  if (isWanted())
    std::filesystem::create_directories(folder_, error);
  if (error)
    console_.error("cannot create the folder '" + folder_ + "': " + error.message());
  return !error;
}

std::string EvidenceFolder::write(const std::string& name, const std::string& contents) {
  // A label is any text, so it is cut down to what is safe in a file's name everywhere.
  constexpr size_t longest = 120;
  std::string plain;
  for (const char c : llvm::StringRef(name).take_front(longest)) {
    const bool joins =
        !plain.empty() && (c == '-' || c == '~' || (c == '.' && plain.back() != '.'));
    plain += llvm::isAlnum(c) || joins ? c : '_';
  }
  std::string stem = plain;
  for (unsigned n = 2; !taken_.insert(llvm::StringRef(stem).lower()).second; ++n)
    stem = plain + "-" + std::to_string(n);

  std::string path = std::filesystem::path(folder_) / (stem + extension_);
  llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream& stream) {
    auto& file = static_cast<llvm::raw_fd_ostream&>(stream << contents);
    file.flush();
    const std::error_code failure = file.error();
    file.clear_error();
    return llvm::errorCodeToError(failure);
  });
  if (!error)
    return path;
  console_.error("cannot write '" + path + "': " + llvm::toString(std::move(error)));
  hasFailed_ = true;
  return "";
}

} // namespace lusv::cli
