// Exact text for arrays and datatypes: `[3: 7, 10..19: 1, _: 0]`, `{1, 4}`, `Cons(1, Nil)`.
#pragma once

#include "ir/stream.h"

namespace lusv::ir {

/// `type` describes the elements of an array, and may be null.
std::string displayCompound(const Scalar& value, const SourceType* type);
/// Reads what displayCompound() writes. An array may also be `[5, 6, 7]`, from index 0 on, or one
/// element that stands for all. Its default is zero unless it is given.
llvm::Expected<Scalar> parseCompound(llvm::StringRef text, Type compound, const SourceType* type);

/// The parts between the separators that no bracket encloses, trimmed. A blank text has none.
llvm::SmallVector<llvm::StringRef> splitOutsideBrackets(llvm::StringRef text, char separator);

} // namespace lusv::ir
