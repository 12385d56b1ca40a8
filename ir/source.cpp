#include "ir/source.h"

#include "ir/read_observer.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <fcntl.h>
#include <filesystem>
#include <poll.h>
#include <unistd.h>

namespace lusv::ir {
namespace {

constexpr uint32_t milestoneBytes = 64;

/// As `read`, but asks now and then whether to go on waiting.
ssize_t readWhenReady(int file, llvm::MutableArrayRef<char> into,
                      const Cancellation& cancellation) {
  constexpr int patienceMilliseconds = 20;
  while (true) {
    cancellation.pollNow();
    pollfd request{file, POLLIN, 0};
    const int ready = ::poll(&request, 1, patienceMilliseconds);
    if (ready == 0)
      continue;
    const ssize_t count = ready < 0 ? -1 : ::read(file, into.data(), into.size());
    if (count >= 0 || (errno != EINTR && errno != EAGAIN))
      return count;
  }
}

} // namespace

unsigned characterSize(llvm::StringRef text) {
  const auto* bytes = text.bytes_begin();
  const bool isLong = *bytes >= 0x80 && llvm::isLegalUTF8Sequence(bytes, text.bytes_end());
  return isLong ? llvm::getNumBytesForUTF8(*bytes) : 1;
}

void SourceFile::index() const {
  std::call_once(indexed_, [&] {
    const llvm::StringRef all = text;
    lineStarts_.push_back(all.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (size_t at = all.find('\n'); at != llvm::StringRef::npos; at = all.find('\n', at + 1))
      lineStarts_.push_back(at + 1);
    if (llvm::isASCII(all))
      return;
    for (Milestone here{0, 0};; ++here.characters) {
      if (here.bytes >= milestones_.size() * milestoneBytes)
        milestones_.push_back(here);
      if (here.bytes == all.size())
        break;
      here.bytes += characterSize(all.substr(here.bytes));
    }
  });
}

uint32_t SourceFile::charactersBefore(uint32_t offset) const {
  if (milestones_.empty())
    return offset;
  offset = std::min<size_t>(offset, text.size());
  Milestone here = milestones_[offset / milestoneBytes];
  for (; here.bytes < offset; ++here.characters)
    here.bytes += characterSize(llvm::StringRef(text).substr(here.bytes));
  return here.characters;
}

llvm::StringRef SourceFile::from(unsigned line) const {
  index();
  if (line == 0 || line > lineStarts_.size())
    return {};
  return llvm::StringRef(text).substr(lineStarts_[line - 1]);
}

llvm::StringRef SourceFile::line(unsigned number) const {
  return from(number).split('\n').first.rtrim('\r');
}

Location SourceFile::locate(uint32_t begin, uint32_t end) const {
  index();
  begin = std::max(begin, lineStarts_[0]);
  const uint32_t line = llvm::upper_bound(lineStarts_, begin) - lineStarts_.begin();
  const uint32_t first = charactersBefore(begin);
  return {shared_from_this(), line, first - charactersBefore(lineStarts_[line - 1]) + 1,
          charactersBefore(std::max(begin, end)) - first};
}

SourceRef makeSource(std::string name, std::string text) {
  // A carriage return with no line feed after it ends a line too, and so a comment.
  for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at)) {
    const size_t end = std::min(text.find_first_not_of('\r', at), text.size());
    if (text[end] != '\n')
      std::fill(text.data() + at, text.data() + end, '\n');
    at = end;
  }
  return std::make_shared<const SourceFile>(std::move(name), std::move(text));
}

llvm::StringRef textAt(const Location& at) {
  llvm::StringRef rest = at && at.line != 0 ? at.file->from(at.line) : "";
  const auto skip = [&](uint32_t characters) {
    for (; characters > 0 && !rest.empty(); --characters)
      rest = rest.drop_front(characterSize(rest));
  };
  skip(std::max(at.column, 1U) - 1);
  const llvm::StringRef start = rest;
  skip(at.length);
  return start.drop_back(rest.size());
}

llvm::Expected<SourceRef> readSource(const std::string& path, const Cancellation& cancellation) {
  if (const auto observer = readObserver.load())
    observer(path);
  // A pipe or a device has no size to ask for, so it is read until it passes the limit.
  constexpr uint64_t mostBytes = 512 << 20;
  std::error_code noSize;
  uint64_t size = std::filesystem::file_size(path, noSize);
  size = noSize ? 0 : size;
  // Opening a FIFO would otherwise wait for a writer, and nothing could stop that.
  const int file =
      path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  ssize_t count = file < 0 ? -1 : 1;
  const llvm::scope_exit close([&] {
    if (file >= 0 && path != "-")
      ::close(file);
  });
  std::string text;
  text.reserve(size <= mostBytes ? size : 0);
  for (char chunk[1 << 16]; count > 0 && size <= mostBytes;) {
    count = readWhenReady(file, chunk, cancellation);
    if (count > 0)
      size = text.append(chunk, count).size();
  }
  if (count < 0) {
    const std::error_code cause = llvm::errnoAsErrorCode();
    return llvm::createStringError(cause, "cannot read '" + path + "': " + cause.message());
  }
  if (size > mostBytes)
    return llvm::createStringError(std::make_error_code(std::errc::file_too_large),
                                   "the size of '" + path + "' is over the limit of " +
                                       llvm::Twine(mostBytes) + " bytes");
  if (const auto observer = contentObserver.load())
    observer(path, text);
  return makeSource(path == "-" ? "<stdin>" : path, std::move(text));
}

} // namespace lusv::ir
