// Limits on one node, with its calls inlined and its arrays expanded.
#pragma once

#include <cstddef>

namespace lusv::passes::limits {

constexpr size_t operations = 5'000'000;
/// Of scalar streams, and of the bytes in their names, which hold the path of calls.
constexpr size_t streams = 1'000'000, nameBytes = size_t{256} << 20;

} // namespace lusv::passes::limits
