// The text of one entry of a cache. It knows each variable by its name, so that it still says
// something once the model has changed. docs/usage.md describes the format.
#pragma once

#include "backend/outcome.h"

namespace lusv::detail {

std::string writeCacheEntry(const ir::System& system, const backend::Hints& evidence);
/// Adds what can be said of this system. Fails if the text is no entry of this format.
llvm::Error readCacheEntry(llvm::StringRef text, ir::System& system, backend::Hints& into);

} // namespace lusv::detail
