// Limits on a Lustre program, far above what real models need. docs/language.md lists them.
#pragma once

#include "ir/type.h"
#include "passes/module/limits.h"

namespace lusv::lustre::limits {

constexpr size_t fileBytes = size_t{64} << 20;
/// Of words and signs in all files together, comments included. The syntax tree keeps up to 100
/// bytes for each, and the parser needs 600 more for each in the one statement that it is reading.
constexpr size_t tokens = 3'000'000;
/// Of expressions, blocks, types and calls inside one another.
constexpr size_t nesting = 50'000;
using passes::limits::operations;
using passes::limits::streams;
/// Of a machine integer. A check for overflow computes with twice as many.
constexpr unsigned bits = ir::Type::maxWidth / 2;
/// Of scalars in one value.
constexpr size_t scalars = 1'000'000;
/// Of instances of a quantifier's body.
constexpr size_t instances = 10'000;
/// Of elements of an array that is written out because a name, a cycle or an export needs them.
constexpr size_t expansion = 100'000;
/// Of instances of nodes with static parameters, inside one another.
constexpr size_t recursion = 1'200;
/// Of clocks that are sampled from one another.
constexpr size_t clocks = 1'000;
/// After `**`.
constexpr size_t exponent = 10'000;
/// In one file.
constexpr unsigned syntaxErrors = 100;

} // namespace lusv::lustre::limits
