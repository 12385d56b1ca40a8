// What the user knows about an input, a latch or a wire: its name, type and place in the source.
#pragma once

#include "ir/scalar.h"
#include "ir/source.h"

#include <optional>
#include <vector>

namespace lusv::ir {

/// What the IR type does not say about how values are written and which ones are meant. For an
/// array, it speaks of the elements.
struct SourceType {
  std::string name; ///< As the user wrote it; empty where that is the IR type's own name.
  bool isUnsigned = false;
  std::vector<std::string> enumerators; ///< The names of 0, 1, ...
  /// A subrange's bounds. They only describe: any assumption or obligation is explicit.
  std::optional<mpz_class> low, high;
  bool isSet = false; ///< An array of Booleans is written as its true indices.
};

enum class Role : uint8_t {
  Input,  ///< An input of the main node. In every trace.
  Output, ///< An output of the main node. In every trace.
  Local,  ///< Any other stream that the user named, those of called nodes too.
  Hidden, ///< Made by lowering or by a pass.
};

/// Tells apart the streams, equations, items and instances of a module. Names are only for display.
using Id = uint32_t;
constexpr Id noId = UINT32_MAX;

/// An instance that has been inlined. Null stands for the main node.
struct Call;
using CallRef = std::shared_ptr<const Call>;
struct Call {
  CallRef caller;
  std::string callee; ///< The node's name.
  std::string name;   ///< Among its caller's instances, such as `delay~1`.
  Id id = noId;
};

/// The names of the calls that lead here, such as `filter~0.delay~1`; empty for the main node.
std::string pathOf(const CallRef& call);

struct Stream {
  std::string name; ///< Unique in its system. Starts with the call's path and a dot, if it has one.
  Role role = Role::Hidden;
  CallRef call;
  std::shared_ptr<const SourceType> type; ///< Null where the IR type says it all.
  Location location;
  Location definition;      ///< A wire's equation, or the argument that a callee's input is given.
  bool isParameter = false; ///< An input of a called node.
  bool isMode = false;      ///< Whether a mode of a contract is active.
  Id id = noId;
  bool isAtom = false; ///< A hidden wire for an expression in a modal formula, named by its text.
};

/// Shown for a stream at a step where its clock does not hold.
constexpr const char* absentText = ".";

/// The value as the user would write it. `type` may be null.
std::string display(const Scalar& value, const SourceType* type);
/// Reads what display() writes.
llvm::Expected<Scalar> parseDisplayed(llvm::StringRef text, Type scalar, const SourceType* type);

} // namespace lusv::ir
