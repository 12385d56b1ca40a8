// Messages about the user's input: collected as data, and rendered with a caret.
#pragma once

#include "ir/source.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Twine.h>

#include <set>
#include <tuple>
#include <vector>

namespace lusv::ir {

enum class Severity { Error, Warning, Note };

struct Diagnostic {
  Severity severity;
  Location location;
  std::string message;
};

/// Keeps diagnostics in order. A repeat of one at the same place is dropped, with its notes, so a
/// fault in a node is reported once however often the node is called.
class Diagnostics {
public:
  void error(const Location& location, const llvm::Twine& message);
  void warning(const Location& location, const llvm::Twine& message);
  /// Labels a second place involved in the error or warning just reported.
  void attachNote(const Location& location, const llvm::Twine& message);
  /// A note that stands alone.
  void note(const Location& location, const llvm::Twine& message);

  /// Counts repeats too, so that a step can tell whether it failed.
  size_t errorCount() const { return errors_; }
  bool hasErrors() const { return errors_ != 0; }
  llvm::ArrayRef<Diagnostic> all() const { return all_; }

private:
  void add(Severity severity, const Location& location, const llvm::Twine& message);

  std::vector<Diagnostic> all_;
  std::set<std::tuple<const SourceFile*, uint32_t, uint32_t, std::string>> seen_;
  size_t errors_ = 0;
  bool droppedLast_ = false;
};

llvm::StringRef toString(Severity severity);

/// `file:line:column: severity: message`, then the source lines with the range marked. The middle
/// of a long range is left out.
std::string render(const Diagnostic& diagnostic, bool colour = false);

/// `; did you mean 'x'?` for the candidate nearest to a misspelt name, or nothing if none is near.
std::string didYouMean(llvm::StringRef name, llvm::ArrayRef<std::string> candidates);

} // namespace lusv::ir
