#include "ir/diagnostics.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>

namespace lusv::ir {
namespace {

/// The characters of a line, with what a terminal would act on made harmless.
std::vector<std::string> printableCharacters(llvm::StringRef line) {
  std::vector<std::string> characters;
  for (const char byte : llvm::json::isUTF8(line) ? line.str() : llvm::json::fixUTF8(line)) {
    if ((byte & 0xC0) == 0x80)
      characters.back() += byte;
    else
      characters.emplace_back(1, (byte & 0x80) || byte == '\t' || llvm::isPrint(byte) ? byte : '?');
  }
  return characters;
}

/// The source line, cut to the part around the range, and the marker under it.
std::pair<std::string, std::string> excerpt(const Location& location) {
  constexpr size_t context = 80;
  // A generated model can be one long line, with a warning at every turn.
  llvm::StringRef rest = location.file->line(location.line);
  size_t caret = location.column - 1;
  const bool isCut = caret > context;
  for (; isCut && caret > context / 2 && !rest.empty(); --caret) {
    const auto* bytes = rest.bytes_begin();
    const bool isLong = *bytes >= 0x80 && llvm::isLegalUTF8Sequence(bytes, rest.bytes_end());
    rest = rest.drop_front(isLong ? llvm::getNumBytesForUTF8(*bytes) : 1);
  }
  const std::vector<std::string> line = printableCharacters(rest.take_front(16 * context));
  caret = std::min(caret, line.size());
  const size_t end = std::min(line.size(), caret + context);
  std::string text = isCut && !line.empty() ? "..." : "";
  std::string marker(text.size(), ' ');
  for (size_t i = 0; i < end; ++i) {
    text += line[i];
    if (i < caret)
      marker += line[i] == "\t" ? '\t' : ' ';
  }
  if (end < line.size())
    text += "...";
  marker += '^';
  for (size_t i = caret + 1; i < std::min<size_t>(end, caret + location.length); ++i)
    marker += '~';
  return {text, marker};
}

} // namespace

void Diagnostics::add(Severity severity, const Location& location, const llvm::Twine& message) {
  std::string text = message.str();
  droppedLast_ = !seen_.emplace(location.file.get(), location.line, location.column, text).second;
  if (!droppedLast_)
    all_.push_back({severity, location, std::move(text)});
}

void Diagnostics::error(const Location& location, const llvm::Twine& message) {
  ++errors_;
  add(Severity::Error, location, message);
}

void Diagnostics::warning(const Location& location, const llvm::Twine& message) {
  add(Severity::Warning, location, message);
}

void Diagnostics::note(const Location& location, const llvm::Twine& message) {
  add(Severity::Note, location, message);
}

void Diagnostics::attachNote(const Location& location, const llvm::Twine& message) {
  if (!droppedLast_)
    all_.push_back({Severity::Note, location, message.str()});
}

llvm::StringRef toString(Severity severity) {
  return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

std::string render(const Diagnostic& diagnostic, bool colour) {
  const auto paint = [&](const char* code, const std::string& text) {
    return colour ? std::string("\033[") + code + "m" + text + "\033[0m" : text;
  };
  const Location& location = diagnostic.location;
  std::string place = location ? location.file->name : "lusv";
  if (location.line != 0)
    place += ":" + std::to_string(location.line);
  if (location.column != 0)
    place += ":" + std::to_string(location.column);
  const char* code = diagnostic.severity == Severity::Error     ? "1;31"
                     : diagnostic.severity == Severity::Warning ? "1;35"
                                                                : "1;36";
  std::string text = paint("1", place + ":") + " " +
                     paint(code, toString(diagnostic.severity).str() + ":") + " " +
                     llvm::join(printableCharacters(diagnostic.message), "") + "\n";
  if (location && location.line != 0 && location.column != 0) {
    const auto [line, marker] = excerpt(location);
    if (!line.empty())
      text += line + "\n" + paint("1;32", marker) + "\n";
  }
  return text;
}

std::string didYouMean(llvm::StringRef name, llvm::ArrayRef<std::string> candidates) {
  // A third of the letters may be wrong, or two swapped; a one-letter name only in its case.
  unsigned limit = name.size() < 2 ? 0 : name.size() < 4 ? 1 : std::max<size_t>(2, name.size() / 3);
  const std::string* best = nullptr;
  for (const std::string& candidate : candidates) {
    const unsigned distance = name.edit_distance_insensitive(candidate, true, limit + 1);
    if (candidate != name && (distance < limit || (distance == limit && !best))) {
      best = &candidate;
      limit = distance;
    }
  }
  return best ? "; did you mean '" + *best + "'?" : "";
}

} // namespace lusv::ir
