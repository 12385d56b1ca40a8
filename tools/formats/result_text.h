// The words and tables that the terminal and the files share for a result.
#pragma once

#include <lusv/check.h>

namespace lusv::formats {

struct OptimumText {
  const char *word, *sentence;
};
OptimumText describe(Optimum optimum);

/// What follows the verdict in brackets, without the time.
std::string details(const PropertyResult& result);
/// What --strict holds against a proof, or leaves open; empty if nothing.
std::string strictText(const PropertyResult& result);
/// The trace and the tree of next steps, if there are any.
std::string evidence(const PropertyResult& result, size_t width);

} // namespace lusv::formats
