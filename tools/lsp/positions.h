// The protocol counts from 0, and in UTF-16 units. lusv counts from 1, and in characters.
#pragma once

#include "ir/source.h"

#include <llvm/Support/LSP/Protocol.h>
#include <lusv/model.h>

namespace lusv::lsp {

namespace wire = llvm::lsp;

/// A position past the end of its line or file stands for that end.
size_t offsetOf(const ir::SourceFile& file, wire::Position position);
/// Of the characters that start at a line and a column.
wire::Range toRange(const ir::SourceFile& file, unsigned line, unsigned column, unsigned length);
wire::Range toRange(const ir::SourceFile& file, const Range& range);

/// A Markdown block in which the text stays text.
std::string fenced(const char* language, const std::string& text);

} // namespace lusv::lsp
