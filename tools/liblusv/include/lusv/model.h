// How a model file is read, and what is said about it.
#pragma once

#include <string>
#include <vector>

namespace lusv {

/// Such as `lusv 0.1.0 (Z3 5.1.0)`.
std::string version();

/// The spellings are those of the command line.
struct ModelOptions {
  std::string node; ///< The main node; empty for the program's own choice.
  std::string dialect = "kind2";
  std::string intType = "int";
  std::string realType = "real";
  bool checkOverflow = false;
  bool checkDivision = false;
};

struct Diagnostic {
  std::string severity; ///< `error`, `warning` or `note`.
  std::string file;     ///< Empty if it has no place.
  unsigned line = 0;
  unsigned column = 0;
  std::string message;
  std::string text, colouredText; ///< As a compiler prints it, with the source line and a caret.
};

/// What stopped a whole run.
enum class Failure {
  None,
  Request, ///< It names a file, node, stream, engine or option that there is not.
  Input,   ///< A file is wrong, or uses what is not supported.
  Other,
};

} // namespace lusv
