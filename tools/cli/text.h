// Users' text, made safe for each place where it is written.
#pragma once

#include <string>

namespace lusv::cli {

/// Valid UTF-8, whatever bytes the text holds.
std::string jsonText(const std::string& text);
/// For an element or a quoted attribute. What XML cannot hold becomes a blank.
std::string xmlText(const std::string& text);
/// An attribute, after a blank.
std::string xmlAttribute(const std::string& name, const std::string& value);
/// For one line of a terminal.
std::string printable(std::string text);
/// Such as `1 step` or `2 steps`.
std::string count(size_t number, const std::string& noun);

} // namespace lusv::cli
