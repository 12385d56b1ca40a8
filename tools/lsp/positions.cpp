#include "tools/lsp/positions.h"

namespace lusv::lsp {
namespace {

int unitsIn(unsigned bytes) { return bytes == 4 ? 2 : 1; }

wire::Position toPosition(const ir::SourceFile& file, unsigned line, unsigned column) {
  wire::Position position(static_cast<int>(std::max(line, 1U)) - 1);
  for (llvm::StringRef rest = file.line(line); column > 1 && !rest.empty(); --column) {
    position.character += unitsIn(ir::characterSize(rest));
    rest = rest.drop_front(ir::characterSize(rest));
  }
  return position;
}

} // namespace

size_t offsetOf(const ir::SourceFile& file, wire::Position position) {
  const unsigned line = static_cast<unsigned>(std::max(position.line, 0)) + 1;
  const llvm::StringRef whole = file.line(line);
  llvm::StringRef rest = whole;
  for (int units = position.character; units > 0 && !rest.empty();) {
    units -= unitsIn(ir::characterSize(rest));
    rest = rest.drop_front(ir::characterSize(rest));
  }
  return file.text.size() - file.from(line).size() + whole.size() - rest.size();
}

wire::Range toRange(const ir::SourceFile& file, unsigned line, unsigned column, unsigned length) {
  return toRange(file, {line, column, line, column + length});
}

wire::Range toRange(const ir::SourceFile& file, const Range& range) {
  return {toPosition(file, range.line, range.column),
          toPosition(file, range.endLine, range.endColumn)};
}

std::string fenced(const char* language, const std::string& text) {
  std::string fence = "```";
  while (llvm::StringRef(text).contains(fence))
    fence += fence;
  return fence + language + "\n" + llvm::StringRef(text).rtrim().str() + "\n" + fence + "\n";
}

} // namespace lusv::lsp
