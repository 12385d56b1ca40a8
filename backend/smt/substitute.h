// Substitution within one system.
#pragma once

#include "ir/translate.h"

namespace lusv::backend {

/// The term with each value that `images` holds replaced, and folded. Any other variable stays.
/// Wires are dropped. The map keeps the images made on the way, so it can serve further terms.
ir::Value substitute(ir::System& system, ir::Value term, ir::ValueMap& images);

inline ir::Value substitute(ir::System& system, ir::Value term, ir::ValueMap&& images) {
  return substitute(system, term, images);
}

} // namespace lusv::backend
