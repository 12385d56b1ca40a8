// The clock check of classic Lustre: where each stream and expression is present.
#pragma once

#include "frontend/lustre/resolve/resolve.h"

namespace lusv::lustre {

struct Checked;

/// A position in Clocks::all.
using ClockId = uint32_t;
constexpr ClockId baseClock = 0;

struct Clocks {
  /// Those ticks of `parent`, which is the variable's own clock, where it has that value. True
  /// is 1.
  struct Sampling {
    DeclId variable = noDecl;
    unsigned value = 0;
    ClockId parent = baseClock;
  };
  std::vector<Sampling> all{{}};
  /// Each `when`, `current` and call with a clocked input or output, and its node. A node with
  /// none, and with no clock in a declaration, has no entry below.
  std::vector<std::pair<const Node*, const Expr*>> uses;

  /// Where each runs. One with no entry reads no stream, and runs with what surrounds it.
  llvm::DenseMap<const Expr*, ClockId> ofExprs;
  /// Where a condition, or the first operand of `current`, has a value. A call may run more often.
  llvm::DenseMap<const Expr*, ClockId> ofValues;
  llvm::DenseMap<DeclId, ClockId> ofVariables;
};

/// Fills in Checked::clocks, for a program that is well typed.
void checkClocks(const Ast& ast, const Resolution& names, Checked& checked, Reporter& reporter);

} // namespace lusv::lustre
