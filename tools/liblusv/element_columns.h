// A file may give an array whole or by its elements, whichever the system has: `a[3].x` is an
// element of `a[].x`.
#pragma once

#include "ir/system.h"

namespace lusv::detail {

/// The indices, if the heading names an element of the stream.
std::optional<std::vector<ir::Scalar>> indicesIn(llvm::StringRef heading, llvm::StringRef stream,
                                                 ir::Type type);
/// The names that an element's array could have as a whole, each with the indices that lead there.
std::vector<std::pair<std::string, std::vector<ir::Scalar>>> arraysOf(llvm::StringRef element);
ir::Scalar withElement(const ir::Scalar& array, llvm::ArrayRef<ir::Scalar> indices,
                       const ir::Scalar& element);

} // namespace lusv::detail
