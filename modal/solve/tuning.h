// The numbers that trade one cost against another in the modal solver. None can change an answer.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lusv::modal::tuning {

// clang-format off
constexpr double   activityDecay       = 0.95;   // What a conflict is worth, one conflict later
constexpr uint64_t restartLeast        = 50;     // Conflicts between restarts
constexpr double   restartMargin       = 1.1;    // Restart when recent lemmas are this much worse than usual
constexpr double   recentConflicts     = 32;     // The spans of those two averages
constexpr double   usualConflicts      = 4096;
constexpr uint64_t reduceFirst         = 2000;   // Conflicts before half of the lemmas go
constexpr uint64_t reduceGrowth        = 300;    // And how many more each time
constexpr uint32_t reduceKeptGlue      = 2;      // Lemmas over so few levels always stay
constexpr unsigned minimiseDeepest     = 50;     // Bounds the recursion
constexpr uint64_t pauseConflicts      = 1000;   // Then the search may be stopped, and counts pigeons
constexpr size_t   pigeonsMostPlaces   = 5000;   // Each is probed, and their pairs are a matrix
constexpr size_t   mostLevels          = 2048;   // Very deep formulas share solvers between depths
constexpr size_t   mostSiblings        = 16;     // Successors that are tried for another diamond
constexpr size_t   mostBlocks          = 32;     // Of 64 worlds. A longer search for one costs more than solving again
constexpr uint64_t aloneLemmas         = 1000;   // Until it fails this often, more searches only slow the first down
constexpr unsigned aloneMilliseconds   = 1000;   // Or until it takes this long
constexpr uint32_t printAsideWorlds    = 2000;   // A model so large is printed while it is checked
constexpr uint32_t mostListedWorlds    = 40;     // A larger transitive model asks for its closure
// clang-format on

} // namespace lusv::modal::tuning
