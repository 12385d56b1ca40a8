#include "tools/cli/files.h"

#include "ir/read_observer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <filesystem>
#include <mutex>
#include <set>
#include <unistd.h>

namespace lusv::cli {
namespace {

namespace fs = std::filesystem;
using llvm::sys::fs::file_status;

const char* const standardOutput = "standard output";

std::mutex sourcesLock;
std::vector<std::string> sourcesRead;

void noteSource(const std::string& path) {
  const std::scoped_lock lock(sourcesLock);
  sourcesRead.push_back(path);
}

/// Only a regular file has one: a device or a pipe has no data to lose.
std::optional<std::string> identity(const file_status& status) {
  if (!is_regular_file(status))
    return std::nullopt;
  const llvm::sys::fs::UniqueID id = status.getUniqueID();
  return std::to_string(id.getDevice()) + ":" + std::to_string(id.getFile());
}

std::optional<std::string> identity(int descriptor) {
  file_status status;
  return llvm::sys::fs::status(descriptor, status) ? std::nullopt : identity(status);
}

/// A file that is not there goes by the path that it will have once its folders are made.
std::optional<std::string> identity(const std::string& path) {
  file_status status;
  if (!llvm::sys::fs::status(path, status))
    return identity(status);
  fs::path resolved;
  std::error_code error;
  // A step at a time, since a `..` may lead out of a new folder and on to a link.
  for (const fs::path& step : fs::absolute(path, error))
    resolved = fs::weakly_canonical(resolved / step, error);
  if (resolved.is_relative())
    return std::nullopt;
  return llvm::sys::fs::status(resolved.string(), status) ? resolved.string() : identity(status);
}

/// The first quoted text after each word `include`. This asks for no grammar, so it also works on a
/// broken model, and it may find too much.
std::vector<std::string> includedNames(const std::string& path) {
  constexpr uintmax_t mostBytes = 512 << 20;
  constexpr size_t longestName = 4096;
  std::vector<std::string> names;
  if (std::error_code notRegular; fs::file_size(path, notRegular) > mostBytes)
    return names;
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  for (llvm::StringRef rest = buffer ? (*buffer)->getBuffer() : ""; !rest.empty();) {
    rest = rest.split("include").second.split('"').second;
    if (const llvm::StringRef name = rest.take_front(longestName).split('"').first; !name.empty())
      names.push_back(name.str());
  }
  return names;
}

} // namespace

Files::Files(Console& console) : console_(console) {
  ir::readObserver = noteSource;
  if (const auto file = identity(STDOUT_FILENO))
    outputs_[*file] = standardOutput;
}

std::optional<std::string> Files::requireUnused(const std::string& what,
                                                const std::string& path) const {
  std::optional<std::string> file = path.empty() ? std::nullopt : identity(path);
  if (file && inputs_.contains(*file))
    throw Clash{what + " would write over " + inputs_.at(*file)};
  if (file && outputs_.contains(*file))
    throw Clash{what + " and " + outputs_.at(*file) + " are the same file"};
  return file;
}

void Files::addOutput(const std::string& option, const std::string& path) {
  if (path == "-" || path == "/dev/stdout")
    return;
  const std::string what = option + " '" + path + "'";
  if (const auto file = requireUnused(what, path))
    outputs_[*file] = what;
}

void Files::addFolder(const std::string& option, const std::string& path) {
  requireUnused(option + " '" + path + "'", path);
}

void Files::addInput(const std::string& path) {
  const auto file = path.empty()  ? std::nullopt
                    : path == "-" ? identity(STDIN_FILENO)
                                  : identity(path);
  if (!file)
    return;
  const std::string what = path == "-" ? "standard input" : "the input '" + path + "'";
  inputs_.try_emplace(*file, what);
  if (const auto output = outputs_.find(*file); output != outputs_.end())
    throw Clash{output->second + " would write over " + what, output->second == standardOutput};
}

void Files::addModel(const std::string& path, const ModelOptions& options) {
  for (const std::string& formula : options.modal.files)
    addInput(formula);
  addInput(path);
  std::set<std::string> seen;
  for (std::vector<std::string> unread{path}; !unread.empty();) {
    const fs::path file = unread.back();
    unread.pop_back();
    std::vector<std::string> folders = options.includeFolders;
    folders.push_back(file.parent_path());
    for (const std::string& name : includedNames(file)) {
      for (const fs::path folder : folders) {
        const fs::path included = folder / name;
        std::error_code absent;
        if (!fs::is_regular_file(included, absent) ||
            !seen.insert(fs::canonical(included, absent)).second)
          continue;
        addInput(included);
        unread.push_back(included);
      }
    }
  }
}

void Files::addSourcesRead() {
  const std::scoped_lock lock(sourcesLock);
  for (const std::string& path : std::exchange(sourcesRead, {}))
    addInput(path);
}

bool Files::createFolder(const std::string& folder) {
  std::error_code error;
  if (!folder.empty())
    fs::create_directories(folder, error);
  if (error)
    console_.error("cannot create the folder '" + folder + "': " + error.message());
  return !error;
}

bool Files::write(const std::string& path, const std::string& contents) {
  addSourcesRead();
  if (!createFolder(fs::path(path).parent_path()))
    return false;
  if (const auto file = identity(path); file && inputs_.contains(*file) && path != "-")
    throw Clash{"'" + path + "' would write over " + inputs_.at(*file)};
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
  if (std::error_code absent; fs::is_other(path, absent) || path == "/dev/stdout")
    device.emplace(path, unopened);
  llvm::Error error = unopened ? llvm::errorCodeToError(unopened)
                      : device ? write(*device)
                               : llvm::writeToOutput(path, write);
  if (!error)
    return true;
  console_.error("cannot write '" + path + "': " + llvm::toString(std::move(error)));
  return false;
}

} // namespace lusv::cli
