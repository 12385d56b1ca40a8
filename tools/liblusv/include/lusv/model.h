// How a model file is read, and what is said about it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace lusv {

/// Such as `lusv 0.2.0 (Z3 5.1.0)`.
std::string version();
/// Its two parts, such as `0.2.0` and `5.1.0`.
std::string versionNumber();
std::string z3VersionNumber();

/// Stops every worker of this process, or lets them go on. A signal handler may call it.
void suspendWorkers(bool suspended);

/// Formulas of modal logic about the main node. docs/modal-properties.md gives their meaning.
struct ModalProperties {
  std::vector<std::string> files;
  std::vector<std::string> atoms;     ///< Such as `p1=idle`.
  std::vector<std::string> relations; ///< Such as `r2=pressed`.
  bool atInitial = false;
};

/// The spellings are those of the command line.
struct ModelOptions {
  std::string node; ///< The main node; empty for the program's own choice.
  std::string dialect = "kind2";
  std::string intType = "int";
  std::string realType = "real";
  bool checkOverflow = false;
  bool checkDivision = false;
  bool checkDeadlock = false;
  ModalProperties modal;
  std::vector<std::string> includeFolders;
  /// Arrays and quantifiers with at most this many elements or values are written out.
  std::optional<size_t> expand = {};
  bool needsFirstValues = false; ///< An unguarded `pre`, or a frame that gives none, is an error.
  /// Asked for each included file, by its canonical path. A text that it gives is read instead. It
  /// may be called on another thread.
  std::function<std::optional<std::string>(const std::string& path)> unsaved = {};
};

struct Place {
  std::string file; ///< Empty if there is none.
  unsigned line = 0, column = 0;
};

/// A stretch of a file. It ends before its last column.
struct Range {
  unsigned line = 0, column = 0, endLine = 0, endColumn = 0;
};

/// A stream that the user named. A record, a tuple or a small array is one for each of its parts.
struct Stream {
  struct Call {
    std::string name;   ///< Among its caller's calls, such as `filter~0`.
    std::string callee; ///< The node's name.
  };

  std::string name;
  std::string instance; ///< The path of calls that it is in; empty in the main node.
  std::string role;     ///< `input` or `output` of the main node, or `local`.
  std::string type; ///< Such as `int`, `uint8`, `float32`, `enum`, `array`, `set` or `datatype`.
  std::vector<std::string> enumerators;
  Place declared, defined;
  bool isParameter = false;     ///< An input of a called node, which is defined at the call.
  std::vector<Call> calls = {}; ///< The steps of `instance`, from the main node down.
  std::string typeName = {};    ///< Of an enum.
};

struct Diagnostic {
  std::string severity; ///< `error`, `warning` or `note`.
  std::string file;     ///< Empty if it has no place.
  unsigned line = 0;
  unsigned column = 0;
  std::string message;
  std::string text, colouredText; ///< As a compiler prints it, with the source line and a caret.
  unsigned length = 1;            ///< In characters. It may run past the end of the line.
};

/// What stopped a whole run.
enum class Failure {
  None,
  Request, ///< It names a file, node, stream, engine or option that there is not.
  Input,   ///< A file is wrong, or uses what is not supported.
  Other,
};

} // namespace lusv
