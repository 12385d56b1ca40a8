// Lustre's operators, and how tightly they bind.
#pragma once

#include "ir/system.h"

namespace lusv::lustre {

enum Tightness : uint8_t {
  Loosest,
  Implication,
  Disjunction,
  Conjunction,
  Comparison,
  Sum,
  Product,
  Prefix,
  Atom
};

struct InfixSpelling {
  ir::Op op;
  const char* lustre;
  Tightness tightness;
  const char* other = nullptr; ///< A connective's InToHyLo spelling, or a comparison's negation.
};

/// Null for an operation that is not written between its operands.
const InfixSpelling* infix(ir::Op op);

struct Printed {
  std::string text;
  Tightness tightness = Atom;

  std::string within(unsigned outer) const { return tightness >= outer ? text : "(" + text + ")"; }
};

/// A truth value or a number, as a literal where Lustre has one.
Printed literal(const ir::Scalar& constant);
/// Whether it is `true -> false`.
bool isFirstLatch(ir::System& system, ir::Value value);

} // namespace lusv::lustre
