#include "ir/diagnostics.h"

#include <llvm/ADT/StringExtras.h>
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

/// What follows so many characters.
llvm::StringRef dropCharacters(llvm::StringRef text, size_t count) {
  for (; count > 0 && !text.empty(); --count)
    text = text.drop_front(characterSize(text));
  return text;
}

/// A source line, and the marker under it.
struct Excerpt {
  std::string text, marker;
};

/// The line, cut to the part around a range that starts after `start` characters.
Excerpt excerpt(llvm::StringRef rest, size_t start, size_t length, char firstMark) {
  constexpr size_t context = 80;
  // A generated model can be one long line, with a warning at every turn.
  const bool isCut = start > context;
  if (isCut) {
    rest = dropCharacters(rest, start - context / 2);
    start = context / 2;
  }
  const std::vector<std::string> line = printableCharacters(rest.take_front(16 * context));
  start = std::min(start, line.size());
  const size_t end = std::min(line.size(), start + context);
  std::string text = isCut && !line.empty() ? "..." : "";
  std::string marker(text.size(), ' ');
  for (size_t i = 0; i < end; ++i) {
    text += line[i];
    if (i < start)
      marker += line[i] == "\t" ? '\t' : ' ';
  }
  if (end < line.size())
    text += "...";
  marker += firstMark;
  for (size_t i = start + 1; i < std::min(end, start + length); ++i)
    marker += '~';
  return {text, marker};
}

/// One for each line of the range that is not blank. Of many lines only the first two and the last
/// are shown, with a row of dots for the rest.
std::vector<Excerpt> excerpts(const Location& location) {
  const SourceFile& file = *location.file;
  const llvm::StringRef first = file.line(location.line);
  std::vector<Excerpt> result{excerpt(first, location.column - 1, location.length, '^')};
  if (result[0].text.empty())
    return {};
  const llvm::StringRef onward = dropCharacters(file.from(location.line), location.column - 1);
  const llvm::StringRef range = onward.drop_back(dropCharacters(onward, location.length).size());
  llvm::SmallVector<llvm::StringRef> parts;
  range.split('\n').second.split(parts, '\n');
  llvm::erase_if(parts, [](llvm::StringRef part) { return part.trim().empty(); });
  constexpr size_t mostFurtherLines = 3;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i == 1 && parts.size() > mostFurtherLines) {
      result.push_back({"...", ""});
      i = parts.size() - 1;
    }
    size_t length = 0;
    for (llvm::StringRef rest = parts[i].trim(); !rest.empty(); rest = dropCharacters(rest, 1))
      ++length;
    const llvm::StringRef line = onward.substr(parts[i].data() - onward.data()).split('\n').first;
    result.push_back(excerpt(line.rtrim('\r'), line.size() - line.ltrim().size(), length, '~'));
  }
  return result;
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
  if (location && location.line != 0 && location.column != 0)
    for (const auto& [line, marker] : excerpts(location))
      text += line + "\n" + (marker.empty() ? "" : paint("1;32", marker) + "\n");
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
