// The two questions, each answered as its results come.
#pragma once

#include "tools/lusv-jkind/answer.h"
#include "tools/lusv-jkind/flags.h"

#include <llvm/ADT/ArrayRef.h>

namespace lusv::jkind {

/// `text` gets the header and the summary.
Failure checkProperties(const Call& call, Writer& writer, llvm::raw_ostream& text);
/// `writers` may be both forms.
Failure checkRealizability(const Call& call, llvm::ArrayRef<Writer*> writers);

} // namespace lusv::jkind
