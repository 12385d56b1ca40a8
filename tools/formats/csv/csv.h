// CSV as lusv writes it, and as people and spreadsheets save it.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <istream>
#include <optional>
#include <vector>

namespace lusv::formats {

/// A cell that a spreadsheet shows as this text, and does not run as a formula.
std::string csvCell(const std::string& text);
/// A line of such cells, with its ending.
std::string csvRecord(llvm::ArrayRef<std::string> cells);

/// Reads one record at a time.
class CsvReader {
public:
  explicit CsvReader(std::istream& in) : in_(in) {}

  /// Skips titles and the like, and settles the separator: the header is the line, among the first
  /// few, with most cells that `isName` accepts. If none has any, it is the first.
  std::optional<std::vector<std::string>> header(llvm::function_ref<bool(llvm::StringRef)> isName);
  /// The next record that is not blank, with white space trimmed. Returns false at the end.
  bool next(std::vector<std::string>& cells);

  /// Where the last record starts.
  uint32_t line() const { return line_; }
  char separator() const { return separator_; }
  /// Whether the last record ran into the end of the file inside quotes.
  bool isUnclosed() const { return isUnclosed_; }

private:
  bool readLine(std::string& text);
  bool record(std::vector<std::string>& cells);

  std::istream& in_;
  std::vector<std::string> ahead_; ///< The first lines, kept while the header is looked for.
  bool keepsLines_ = false, isUnclosed_ = false;
  uint32_t linesRead_ = 0, line_ = 0;
  char separator_ = ',';
};

} // namespace lusv::formats
