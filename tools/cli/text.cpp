#include "tools/cli/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace lusv::cli {

std::string jsonText(const std::string& text) {
  return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
}

std::string xmlText(const std::string& text) {
  std::string result;
  for (const char c : jsonText(text)) {
    if (llvm::StringRef("<>&\"'\t\n\r").contains(c))
      result += "&#" + std::to_string(c) + ";";
    else
      result += llvm::isASCII(c) && !llvm::isPrint(c) ? ' ' : c;
    if (result.ends_with("\uFFFE") || result.ends_with("\uFFFF"))
      result.replace(result.size() - 3, 3, " ");
  }
  return result;
}

std::string xmlAttribute(const std::string& name, const std::string& value) {
  return " " + name + "=\"" + xmlText(value) + "\"";
}

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](char c) { return llvm::isASCII(c) && !llvm::isPrint(c); }, ' ');
  return text;
}

std::string count(size_t number, const std::string& noun) {
  return std::to_string(number) + " " + noun + (number == 1 ? "" : "s");
}

} // namespace lusv::cli
