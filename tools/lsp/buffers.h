// The texts of the files that are open.
#pragma once

#include "tools/lsp/positions.h"

#include <lusv/loaded_model.h>

namespace lusv::lsp {

/// What tells a file from all others.
std::string canonical(llvm::StringRef path);

struct Buffers {
  struct Buffer {
    wire::URIForFile uri;
    int64_t version = 0;
    ir::SourceRef source;
  };
  std::map<std::string, Buffer> open; ///< By canonical path.

  /// Of the buffer, or else of the file. Empty if there is neither.
  ir::SourceRef source(const std::string& path) const;
  /// As the editor spells it, if it is open.
  wire::URIForFile uri(const std::string& path) const;
  std::optional<std::string> unsaved(const std::string& path) const;
  /// To read a file with these texts, while they stay as they are.
  LoadRequest request(const std::string& path, ModelOptions options) const;
};

} // namespace lusv::lsp
