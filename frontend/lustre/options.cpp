#include "frontend/lustre/options.h"

#include "frontend/lustre/limits.h"

namespace lusv::lustre {

void Reporter::fail(const ir::Location& at, const llvm::Twine& message) const {
  diagnostics.error(at, message);
  throw Abandon();
}

void Reporter::overLimit(const ir::Location& at, const llvm::Twine& what, size_t limit) const {
  diagnostics.error(at, what + " is over the limit of " + llvm::Twine(limit));
  throw OverLimit();
}

void Reporter::note(Difference difference, const ir::Location& at) {
  if (!noted_.insert(difference).second)
    return;
  const auto [inKind2, inJKind] = readings(difference);
  if (dialect_ == Dialect::Kind2)
    diagnostics.note(at, inKind2 + ", as in Kind 2; with --dialect jkind, " + inJKind);
  else
    diagnostics.note(at, inJKind + ", as in JKind; with --dialect kind2, " + inKind2);
}

Nesting::Nesting(size_t& depth, const Reporter& reporter, const ir::Span& at) : depth_(depth) {
  if (depth >= limits::nesting)
    reporter.overLimit(at, "the nesting here", limits::nesting);
  ++depth;
}

} // namespace lusv::lustre
