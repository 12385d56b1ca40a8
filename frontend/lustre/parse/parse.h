// From text to the syntax tree.
#pragma once

#include "frontend/lustre/ast.h"
#include "frontend/lustre/options.h"

namespace lusv::lustre {

/// Adds the declarations of the file, and of the files that it includes, to the tree. It goes on
/// after a syntax error, and throws OverLimit or ir::Cancelled to stop. Nesting needs a large
/// stack.
void parse(const ir::SourceRef& source, const Options& options, Reporter& reporter, Ast& ast);

} // namespace lusv::lustre
