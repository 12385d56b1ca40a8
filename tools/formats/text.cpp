#include "tools/formats/text.h"

#include <llvm/ADT/StringExtras.h>

namespace lusv::formats {

std::string jsonText(const std::string& text) {
  return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
}

llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text) {
  constexpr int deepest = 1000;
  text.consume_front("\uFEFF");
  bool isQuoted = false;
  int depth = 0;
  for (size_t i = 0; i < text.size() && depth <= deepest; i += text[i] == '\\' ? 2 : 1) {
    isQuoted ^= text[i] == '"';
    if (!isQuoted)
      depth += text[i] == '[' || text[i] == '{' ? 1 : text[i] == ']' || text[i] == '}' ? -1 : 0;
  }
  if (depth > deepest)
    return llvm::createStringError("it is nested too deeply");
  return llvm::json::parse(text);
}

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](char c) { return llvm::isASCII(c) && !llvm::isPrint(c); }, ' ');
  return text;
}

std::string count(size_t number, const std::string& noun) {
  return std::to_string(number) + " " + noun + (number == 1 ? "" : "s");
}

std::optional<std::string> gapsIn(const std::string& property, const Trace& trace) {
  if (trace.steps().size() == trace.length())
    return std::nullopt;
  return "the trace of '" + property + "' has " + count(trace.length(), "step") +
         ", and leaves out those through which its inputs stay the same";
}

Diagnostic placeless(const std::string& severity, const std::string& message) {
  const std::string text = "lusv: " + severity + ": " + printable(message) + "\n";
  return {severity, "", 0, 0, message, text, text};
}

} // namespace lusv::formats
