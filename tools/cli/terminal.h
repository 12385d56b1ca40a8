// The results of a check, as text.
#pragma once

#include "tools/cli/console.h"

namespace lusv::cli {

/// `file` is where the trace or the certificate was written, if it was.
void printResult(Console& console, const PropertyResult& result, const std::string& file);
void printShorterTrace(Console& console, const PropertyResult& result);
void printSummary(Console& console, const Report& report);
void printList(Console& console, const Report& report);

} // namespace lusv::cli
