// Puts the program's declarations in the order of their uses.
#pragma once

#include "frontend/lustre/resolve/resolve.h"

namespace lusv::lustre {

struct Reference {
  DeclId used;
  ir::Span at;
  bool isCallInBody = false;
};

/// For each of the program's declarations, those that it uses.
using References = llvm::DenseMap<DeclId, std::vector<Reference>>;

/// Sets Resolution::order and groups, and reports each cycle that is not allowed.
void orderDeclarations(llvm::ArrayRef<DeclId> declarations, const References& references,
                       Resolution& resolution, Reporter& reporter);

} // namespace lusv::lustre
