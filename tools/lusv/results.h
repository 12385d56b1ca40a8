// How the results of a check are printed: as text, and as JSON.
#pragma once

#include "tools/lusv/console.h"

#include <lusv/check.h>

namespace lusv::cli {

/// `file` is where the trace or the certificate was written, if it was.
void printResult(Console& console, const PropertyResult& result, const std::string& file);
void printSummary(Console& console, const Report& report);
void printList(Console& console, const Report& report);
void writeResult(llvm::json::OStream& json, const PropertyResult& result, const std::string& file);

} // namespace lusv::cli
