// Writes a strategy as the locals and the equations of a node.
#pragma once

#include "ir/game.h"

#include <llvm/ADT/StringSet.h>

namespace lusv::lustre {

struct Body {
  std::string locals, statements; ///< Whole lines.
  /// If it is not empty, something that the strategy reads and a body cannot see. Some value stands
  /// for it, so the body may be wrong.
  std::string unseen;
};

struct BodyOptions {
  bool seesLocals = false;     ///< The node keeps its own, so they need no copies.
  bool fitsStatically = false; ///< A value must be of its subrange by its type alone.
  llvm::StringSet<> taken;     ///< Words that no new local may be named.
};

/// `terms` has one for each output, and then invariants, which become a property. Fails, saying
/// why, if Lustre has no way to write it.
llvm::Expected<Body> printBody(ir::Game& game, llvm::ArrayRef<ir::Value> terms,
                               const BodyOptions& options);

} // namespace lusv::lustre
