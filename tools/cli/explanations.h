// Why a property fails, holds or is unknown, as text.
#pragma once

#include "tools/cli/console.h"

namespace lusv::cli {

/// Prints whichever explanations the result has.
void printExplanations(Console& console, const PropertyResult& result);

} // namespace lusv::cli
