// Puts the program's declarations in the order of their uses.
#pragma once

#include "frontend/lustre/resolve/resolve.h"

namespace lusv::lustre {

/// For each of the program's declarations, those that it uses, and where.
using References = llvm::DenseMap<DeclId, std::vector<std::pair<DeclId, ir::Span>>>;

/// Sets Resolution::order, and reports each cycle.
void orderDeclarations(llvm::ArrayRef<DeclId> declarations, const References& references,
                       Resolution& resolution, Reporter& reporter);

} // namespace lusv::lustre
