// Reads a formula of modal logic K in the InToHyLo format.
#pragma once

#include "ir/diagnostics.h"
#include "ir/formula.h"

namespace lusv::intohylo {

enum class Language : uint8_t {
  Pure,
  /// Also `<r1*>f`, which is `canreach true, f`; its dual `[r1*]f`; and an expression in braces,
  /// which is a proposition with that text, braces included, for its name.
  OfPrograms,
};

/// Gives nothing if it reported an error.
std::optional<ir::Formula> read(const ir::SourceRef& source, ir::Diagnostics& diagnostics,
                                Language language = Language::Pure);

} // namespace lusv::intohylo
