// The lowering of modal targets as a pass, for `lusv-opt`.
#pragma once

#include "passes/pass_manager.h"

namespace lusv::backend {

constexpr llvm::StringLiteral lookaheadName = "lookahead";
constexpr llvm::StringLiteral lookaheadSummary = "Lower modal properties of a program to safety";

passes::Pass lookaheadPass();

} // namespace lusv::backend
