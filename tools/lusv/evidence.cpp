#include "tools/lusv/evidence.h"

#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace lusv::cli {

namespace {

bool createFolder(Console& console, const std::string& folder) {
  std::error_code error;
  if (!folder.empty())
    std::filesystem::create_directories(folder, error);
  if (error)
    console.error("cannot create the folder '" + folder + "': " + error.message());
  return !error;
}

} // namespace

bool writeFile(Console& console, const std::string& path, const std::string& contents) {
  if (!createFolder(console, std::filesystem::path(path).parent_path()))
    return false;
  const auto write = [&](llvm::raw_ostream& stream) {
    auto& file = static_cast<llvm::raw_fd_ostream&>(stream << contents);
    file.flush();
    const std::error_code failure = file.error();
    file.clear_error();
    return llvm::errorCodeToError(failure);
  };
  // A device or a pipe is written in place, since renaming a new file would replace it.
  std::error_code unopened;
  std::optional<llvm::raw_fd_ostream> device;
  if (std::error_code absent; std::filesystem::is_other(path, absent) || path == "/dev/stdout")
    device.emplace(path, unopened);
  llvm::Error error = unopened ? llvm::errorCodeToError(unopened)
                      : device ? write(*device)
                               : llvm::writeToOutput(path, write);
  if (!error)
    return true;
  console.error("cannot write '" + path + "': " + llvm::toString(std::move(error)));
  return false;
}

bool EvidenceFolder::prepare() { return createFolder(console_, folder_); }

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
  if (writeFile(console_, path, contents))
    return path;
  hasFailed_ = true;
  return "";
}

} // namespace lusv::cli
