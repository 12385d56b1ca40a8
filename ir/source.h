// Source files, and places in them.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace lusv::ir {

class SourceFile {
public:
  SourceFile(std::string name, std::string text) : name(std::move(name)), text(std::move(text)) {}

  std::string name;
  std::string text; ///< Empty where only the name is known, as for locations read from IR text.

  /// The line without its ending; empty past the end. Lines count from 1.
  llvm::StringRef line(unsigned number) const;

private:
  mutable std::once_flag indexed_;
  mutable std::vector<uint32_t> lineStarts_;
};
using SourceRef = std::shared_ptr<const SourceFile>;

SourceRef makeSource(std::string name, std::string text);
/// Reads a whole file; `-` is standard input. The error names the file and the cause.
llvm::Expected<SourceRef> readSource(const std::string& path);

/// A range within one line. Lines and columns count from 1, columns in characters; line 0 stands
/// for the whole file, and no file for no place at all.
struct Location {
  SourceRef file;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t length = 1;

  explicit operator bool() const { return file != nullptr; }
};

} // namespace lusv::ir
