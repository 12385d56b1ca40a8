// Techniques that are not engines, and that can be turned off to measure what they earn.
#pragma once

#include <array>
#include <cstdint>

namespace lusv::backend {

enum class Technique : uint8_t {
  Sat,
  Integers,
  Leaps,
  Cones,
  Enumerate,
  Elements,
  Small,
  Callees,
  Saturation
};
constexpr std::array techniqueNames{"sat",      "integers", "leaps",   "cones",     "enumerate",
                                    "elements", "small",    "callees", "saturation"};

struct Techniques {
  uint16_t off = 0; ///< One bit for each.

  bool uses(Technique technique) const { return (off >> static_cast<int>(technique) & 1) == 0; }
};

} // namespace lusv::backend
