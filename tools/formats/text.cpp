#include "tools/formats/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace lusv::formats {

std::string jsonText(const std::string& text) {
  return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
}

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](char c) { return llvm::isASCII(c) && !llvm::isPrint(c); }, ' ');
  return text;
}

std::string count(size_t number, const std::string& noun) {
  return std::to_string(number) + " " + noun + (number == 1 ? "" : "s");
}

Diagnostic placeless(const std::string& severity, const std::string& message) {
  const std::string text = "lusv: " + severity + ": " + printable(message) + "\n";
  return {severity, "", 0, 0, message, text, text};
}

} // namespace lusv::formats
