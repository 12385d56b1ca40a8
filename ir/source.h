// Source files, and places in them.
#pragma once

#include "ir/cancellation.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace lusv::ir {

struct Location;

class SourceFile : public std::enable_shared_from_this<SourceFile> {
public:
  SourceFile(std::string name, std::string text) : name(std::move(name)), text(std::move(text)) {}

  std::string name;
  std::string text; ///< Empty where only the name is known, as for locations read from IR text.

  /// The line without its ending; empty past the end. Lines count from 1.
  llvm::StringRef line(unsigned number) const;
  /// All from the start of that line to the end of the file.
  llvm::StringRef from(unsigned line) const;
  /// The place of a range of bytes. It takes logarithmic time, however long the line is.
  Location locate(uint32_t begin, uint32_t end) const;

private:
  struct Milestone {
    uint32_t bytes, characters;
  };
  void index() const;
  uint32_t charactersBefore(uint32_t offset) const;

  mutable std::once_flag indexed_;
  mutable std::vector<uint32_t> lineStarts_;
  mutable std::vector<Milestone> milestones_; ///< Evenly spaced; none if the text is ASCII.
};
using SourceRef = std::shared_ptr<const SourceFile>;

SourceRef makeSource(std::string name, std::string text);
/// Reads a whole file; `-` is standard input. The error names the file and the cause. Waiting for
/// a pipe can be cancelled.
llvm::Expected<SourceRef> readSource(const std::string& path,
                                     const Cancellation& cancellation = {});

/// The bytes in the first character of a text that is not empty. A byte that is not UTF-8 counts
/// as a character.
unsigned characterSize(llvm::StringRef text);

/// A range that may run past the end of its line. Lines and columns count from 1, columns and the
/// length in characters; line 0 stands for the whole file, and no file for no place at all.
struct Location {
  SourceRef file;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t length = 1;

  explicit operator bool() const { return file != nullptr; }
};

/// The text of a range, as a part of its file's.
llvm::StringRef textAt(const Location& at);

/// A range of bytes: cheap to keep, and made a Location when needed. The file must outlive it.
struct Span {
  const SourceFile* file = nullptr;
  uint32_t begin = 0, end = 0;

  llvm::StringRef text() const { return file ? llvm::StringRef(file->text).slice(begin, end) : ""; }
  // NOLINTNEXTLINE(*-explicit-*): whatever takes a place takes a span.
  operator Location() const { return file ? file->locate(begin, end) : Location(); }
};

} // namespace lusv::ir
