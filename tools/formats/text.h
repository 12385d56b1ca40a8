// Users' text, made safe for each place where it is written.
#pragma once

#include <lusv/model.h>

namespace lusv::formats {

/// Valid UTF-8, whatever bytes the text holds.
std::string jsonText(const std::string& text);
/// For one line of a terminal.
std::string printable(std::string text);
/// Such as `1 step` or `2 steps`.
std::string count(size_t number, const std::string& noun);
/// A diagnostic with no place, which the program gives in its own name.
Diagnostic placeless(const std::string& severity, const std::string& message);

} // namespace lusv::formats
