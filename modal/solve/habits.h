// How one search differs from those that run beside it.
#pragma once

#include <array>

namespace lusv::modal {

struct Habits {
  bool flattens = true, mergesBoxes = true; ///< The passes.
  bool keepsPhases = false;                 ///< A disjunction takes the part that was last true.
  bool startsCheap = false;                 ///< The easiest diamond gets its successor first.
};

/// Each of the first two is ten times as fast as the other on some formulas.
inline constexpr std::array<Habits, 4> lineUp{{
    {},
    {.mergesBoxes = false, .keepsPhases = true, .startsCheap = true},
    {.mergesBoxes = false},
    {.keepsPhases = true, .startsCheap = true},
}};

} // namespace lusv::modal
