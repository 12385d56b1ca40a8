#include "tools/formats/csv/csv.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::formats {

std::string csvCell(const std::string& text) {
  const bool isNumber =
      text == "-inf" ||
      (text.starts_with('-') && text.find_first_not_of("0123456789./e+-") == std::string::npos);
  std::string cell = !isNumber && text.find_first_of("=+-@'\t\r") == 0 ? "'" + text : text;
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos)
    return cell;
  std::string quoted = "\"";
  for (const char c : cell)
    quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string csvRecord(llvm::ArrayRef<std::string> cells) {
  return llvm::join(llvm::map_range(cells, csvCell), ",") + "\n";
}

bool CsvReader::readLine(std::string& text) {
  if (linesRead_ < ahead_.size()) {
    text = ahead_[linesRead_++];
    return true;
  }
  text.clear();
  std::streambuf& bytes = *in_.rdbuf();
  int c = bytes.sbumpc();
  if (c == EOF)
    return false;
  for (; c != EOF && c != '\n' && c != '\r'; c = bytes.sbumpc())
    text += static_cast<char>(c);
  if (c == '\r' && bytes.sgetc() == '\n')
    bytes.sbumpc();
  if (linesRead_++ == 0 && text.starts_with("\xEF\xBB\xBF"))
    text.erase(0, 3);
  if (keepsLines_)
    ahead_.push_back(text);
  return true;
}

bool CsvReader::record(std::vector<std::string>& cells) {
  std::string text;
  line_ = linesRead_ + 1;
  if (!readLine(text))
    return false;
  cells.assign(1, "");
  bool inQuotes = false;
  while (true) {
    for (size_t i = 0; i < text.size(); ++i) {
      if (inQuotes && text[i] == '"' && text[i + 1] == '"')
        cells.back() += text[i++];
      else if (text[i] == '"' && (inQuotes || llvm::StringRef(cells.back()).trim().empty()))
        inQuotes = !inQuotes;
      else if (text[i] == separator_ && !inQuotes)
        cells.emplace_back();
      else
        cells.back() += text[i];
    }
    if (!inQuotes || !readLine(text))
      break;
    cells.back() += '\n';
  }
  isUnclosed_ = inQuotes;
  for (std::string& cell : cells) {
    llvm::StringRef trimmed = llvm::StringRef(cell).trim();
    while (trimmed.consume_front("\xC2\xA0") || trimmed.consume_back("\xC2\xA0"))
      trimmed = trimmed.trim();
    trimmed.consume_front("'");
    if (trimmed.size() != cell.size())
      cell = trimmed.str();
  }
  return true;
}

bool CsvReader::next(std::vector<std::string>& cells) {
  while (record(cells))
    if (llvm::any_of(cells, [](const std::string& cell) { return !cell.empty(); }))
      return true;
  return false;
}

std::optional<std::vector<std::string>>
CsvReader::header(llvm::function_ref<bool(llvm::StringRef)> isName) {
  constexpr uint32_t mostLinesAbove = 20;
  struct Choice {
    long names = -1;
    uint32_t line = 0;
    char separator = ',';
  } best;
  std::vector<std::string> cells;
  keepsLines_ = true;
  for (const char separator : {',', ';', '\t', '|'}) {
    separator_ = separator;
    linesRead_ = 0;
    while (linesRead_ <= mostLinesAbove + std::max(best.line, 1U) && next(cells))
      if (const long names = llvm::count_if(cells, isName); names > best.names)
        best = {names, line_, separator};
  }
  keepsLines_ = false;
  if (best.line == 0)
    return std::nullopt;
  separator_ = best.separator;
  linesRead_ = best.line - 1;
  next(cells);
  return cells;
}

} // namespace lusv::formats
