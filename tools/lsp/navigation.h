// What the editor asks about the names in a program.
#pragma once

#include "tools/lsp/buffers.h"

#include <lusv/index.h>

namespace lusv::lsp {

/// A file with all that it includes. A cursor is in the file itself.
class Program {
public:
  explicit Program(const LoadRequest& request);

  const Index index;

  const std::string& path(const Extent& extent) const { return sources_[extent.file]->name; }
  wire::Range range(const Extent& extent) const {
    return toRange(*sources_[extent.file], extent.range);
  }
  const Index::Mention* mentionAt(wire::Position cursor) const;

  /// In Markdown.
  std::string describe(const Symbol& symbol) const;
  std::vector<wire::DocumentSymbol> outline() const;
  std::vector<wire::CompletionItem> complete(wire::Position cursor) const;

private:
  ir::Location locate(wire::Position cursor) const;
  std::vector<uint32_t> visibleAt(const ir::Location& at) const;
  std::vector<uint32_t> fieldsAfter(llvm::StringRef text, std::vector<uint32_t> visible) const;

  std::vector<ir::SourceRef> sources_; ///< Named by canonical path.
};

bool isName(llvm::StringRef text);

} // namespace lusv::lsp
