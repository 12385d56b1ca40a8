// A modal formula: a system with one target, and the formula's shape as it was written.
#pragma once

#include "ir/system.h"

namespace lusv::ir {

struct Formula {
  /// One place where a value is written. Values are shared; occurrences form a tree.
  struct Occurrence {
    Value value;
    uint32_t line, column;
    uint32_t firstOperand; ///< In `operands`, with the others after it.
  };

  /// Propositions are its inputs, under their propositionName().
  System system;
  SourceRef source;
  std::vector<Occurrence> occurrences; ///< The whole formula is the last.
  std::vector<uint32_t> operands;

  Value root() const { return occurrences.back().value; }
};

/// `p1` is spelt so whatever its letter case or leading zeros. Any other name stays as it is.
std::string propositionName(llvm::StringRef name);

/// The n of a proposition `pn` that DIMACS can name, and else 0.
uint32_t dimacsNumber(llvm::StringRef proposition);

} // namespace lusv::ir
