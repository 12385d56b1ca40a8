// What the user knows about an input, a latch or a wire: its name, type and place in the source.
#pragma once

#include "ir/scalar.h"
#include "ir/source.h"

#include <optional>
#include <vector>

namespace lusv::ir {

/// What the scalar type does not say about how values are written and which ones are meant.
struct SourceType {
  std::string name; ///< As the user wrote it; empty where that is the IR type's own name.
  bool isUnsigned = false;
  std::vector<std::string> enumerators; ///< The names of 0, 1, ...
  /// A subrange's bounds. They only describe: any assumption or obligation is explicit.
  std::optional<mpz_class> low, high;
};

enum class Role : uint8_t {
  Input,  ///< An input of the main node. In every trace.
  Output, ///< An output of the main node. In every trace.
  Local,  ///< Any other stream that the user named, those of called nodes too.
  Hidden, ///< Made by lowering or by a pass.
};

struct Stream {
  std::string name; ///< Unique in its system. Starts with `instance` and a dot, if there is one.
  Role role = Role::Hidden;
  std::string instance; ///< The path of calls, such as `filter~0.delay~1`; empty in the main node.
  std::shared_ptr<const SourceType> type; ///< Null where the IR type says it all.
  Location location;
  Location definition;      ///< A wire's equation, or the argument that a callee's input is given.
  bool isParameter = false; ///< An input of a called node.
};

/// The value as the user would write it. `type` may be null.
std::string display(const Scalar& value, const SourceType* type);
/// Reads what display() writes.
llvm::Expected<Scalar> parseDisplayed(llvm::StringRef text, Type scalar, const SourceType* type);

} // namespace lusv::ir
