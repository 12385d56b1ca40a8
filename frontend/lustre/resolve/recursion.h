// The functions that call each other. All must be `rec`, and only their bodies may make the calls,
// since only those are checked against a measure.
#pragma once

#include "frontend/lustre/resolve/order.h"

namespace lusv::lustre {

/// Sets Resolution::groups. A member counts as used only if something outside its group uses it.
void groupRecursions(llvm::ArrayRef<DeclId> declarations, const References& references,
                     Resolution& resolution, Reporter& reporter);

} // namespace lusv::lustre
