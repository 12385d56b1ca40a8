// The fifteen logics of the modal cube.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <array>

namespace lusv::modal {

/// Each holds of every relation.
enum class Axiom : char {
  Serial = 'D',
  Reflexive = 'T',
  Symmetric = 'B',
  Transitive = '4',
  Euclidean = '5',
};

struct Logic {
  llvm::StringRef name = "K";
  llvm::StringRef axioms; ///< All that it contains, and not only those of its name.

  bool has(Axiom axiom) const { return axioms.contains(static_cast<char>(axiom)); }
};

inline constexpr std::array<Logic, 15> logics{{
    {"K", ""},
    {"KD", "D"},
    {"KT", "DT"},
    {"KB", "B"},
    {"K4", "4"},
    {"K5", "5"},
    {"KDB", "DB"},
    {"KTB", "DTB"},
    {"KD4", "D4"},
    {"S4", "DT4"},
    {"KD5", "D5"},
    {"K45", "45"},
    {"KD45", "D45"},
    {"KB4", "B45"},
    {"S5", "DTB45"},
}};

} // namespace lusv::modal
