// The results of a check, as text.
#pragma once

#include "tools/cli/console.h"

namespace lusv::cli {

struct OptimumText {
  const char *word, *sentence;
};
OptimumText describe(Optimum optimum);

/// What follows the verdict in brackets, without the time.
std::string details(const PropertyResult& result);
/// The trace and the tree of next steps, if there are any.
std::string evidence(const PropertyResult& result, size_t width);

/// `file` is where the trace or the certificate was written, if it was.
void printResult(Console& console, const PropertyResult& result, const std::string& file);
void printSummary(Console& console, const Report& report);
void printList(Console& console, const Report& report);

} // namespace lusv::cli
