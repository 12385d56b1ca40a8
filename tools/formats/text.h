// Users' text, made safe for each place where it is written.
#pragma once

#include <llvm/Support/JSON.h>
#include <lusv/trace.h>

namespace lusv::formats {

/// Valid UTF-8, whatever bytes the text holds.
std::string jsonText(const std::string& text);
/// With or without a byte order mark. Nesting that would exhaust the stack is an error.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text);
/// For one line of a terminal.
std::string printable(std::string text);
/// Such as `1 step` or `2 steps`.
std::string count(size_t number, const std::string& noun);
/// A warning for a trace so long that some of its steps have no values.
std::optional<std::string> gapsIn(const std::string& property, const Trace& trace);
/// A diagnostic with no place, which the program gives in its own name.
Diagnostic placeless(const std::string& severity, const std::string& message);

} // namespace lusv::formats
