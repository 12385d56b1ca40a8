#include "ir/source.h"

#include <filesystem>

namespace lusv::ir {

llvm::StringRef SourceFile::line(unsigned number) const {
  std::call_once(indexed_, [&] {
    llvm::StringRef rest = text;
    for (rest.consume_front("\xEF\xBB\xBF"); !rest.empty(); rest = rest.split('\n').second)
      lineStarts_.push_back(rest.data() - text.data());
  });
  if (number == 0 || number > lineStarts_.size())
    return {};
  return llvm::StringRef(text).substr(lineStarts_[number - 1]).split('\n').first.rtrim('\r');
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

llvm::Expected<SourceRef> readSource(const std::string& path) {
  // A pipe or a device has no size to ask for, so it is read until it passes the limit.
  constexpr uint64_t mostBytes = 512 << 20;
  std::error_code noSize;
  uint64_t size = std::filesystem::file_size(path, noSize);
  size = noSize ? 0 : size;
  const std::unique_ptr<FILE, int (*)(FILE*)> owned(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  FILE* file = path == "-" ? stdin : owned.get();
  std::string text;
  text.reserve(size <= mostBytes ? size : 0);
  for (char chunk[1 << 16]; file && size <= mostBytes && !std::feof(file) && !std::ferror(file);)
    size = text.append(chunk, std::fread(chunk, 1, sizeof chunk, file)).size();
  if (!file || std::ferror(file)) {
    const std::error_code cause = llvm::errnoAsErrorCode();
    return llvm::createStringError(cause, "cannot read '" + path + "': " + cause.message());
  }
  if (size > mostBytes)
    return llvm::createStringError(std::make_error_code(std::errc::file_too_large),
                                   "the size of '" + path + "' is over the limit of " +
                                       llvm::Twine(mostBytes) + " bytes");
  return makeSource(path == "-" ? "<stdin>" : path, std::move(text));
}

} // namespace lusv::ir
