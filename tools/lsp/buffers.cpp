#include "tools/lsp/buffers.h"

#include <filesystem>

namespace lusv::lsp {

std::string canonical(llvm::StringRef path) {
  std::error_code error;
  const std::string whole = std::filesystem::weakly_canonical(path.str(), error);
  return error ? path.str() : whole;
}

ir::SourceRef Buffers::source(const std::string& path) const {
  if (const auto found = open.find(path); found != open.end())
    return found->second.source;
  std::error_code absent;
  return (std::filesystem::is_regular_file(path, absent)
              ? llvm::expectedToOptional(ir::readSource(path))
              : std::nullopt)
      .value_or(ir::makeSource(path, ""));
}

wire::URIForFile Buffers::uri(const std::string& path) const {
  if (const auto found = open.find(path); found != open.end())
    return found->second.uri;
  return llvm::expectedToOptional(wire::URIForFile::fromFile(path)).value_or(wire::URIForFile());
}

std::optional<std::string> Buffers::unsaved(const std::string& path) const {
  const auto found = open.find(path);
  return found == open.end() ? std::nullopt : std::optional(found->second.source->text);
}

LoadRequest Buffers::request(const std::string& path, ModelOptions options) const {
  options.unsaved = std::bind_front(&Buffers::unsaved, this);
  return {path, source(path)->text, std::move(options)};
}

} // namespace lusv::lsp
