// Reads one file a part at a time: a declaration, a node's heading, a contract's item, a statement.
// Only that part's tokens and parse tree are in memory, and an error costs only that part.
#pragma once

#include "frontend/lustre/ast.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace lusv::lustre {

/// What a file's reader needs to know of the other files.
struct Surroundings {
  /// Reads the file with that quoted name into the tree.
  llvm::function_ref<void(ir::Span)> include;
  /// Whether the program may declare something named `invariant`.
  llvm::function_ref<bool()> namesInvariant;
  bool keepsBroken = false; ///< As in the options.
};

/// Adds the file's declarations to the tree, after those of the files that it includes.
void readFile(const ir::SourceFile& source, Surroundings surroundings, Reporter& reporter,
              Ast& ast);

/// Whether a property's label or condition comes after this token.
bool opensProperty(llvm::StringRef token);

} // namespace lusv::lustre
