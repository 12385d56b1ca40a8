// Names the construct behind a syntax error, where it is one that other tools read.
#pragma once

#include "frontend/lustre/parse/tokens.h"

#include <optional>

namespace lusv::lustre {

struct Refusal {
  /// How much cannot be read because of it.
  enum Reach : uint8_t { Part, Declaration, File };
  size_t token;
  const char* what; ///< With its verb, to go before "not supported".
  Reach reach = Part;
  const char* instead = nullptr; ///< What to write in its place.
};

/// Looks at the token that the parser did not expect, and at those just before it.
std::optional<Refusal> findRefusal(Tokens& tokens, size_t unexpected);

} // namespace lusv::lustre
