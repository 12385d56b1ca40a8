// Boolean gates as clauses in CaDiCaL. Constants are folded, and equal gates shared.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

namespace CaDiCaL {
class Solver;
}

namespace lusv::backend {

/// A DIMACS literal.
using Bit = int;

class Gates {
public:
  static constexpr Bit yes = 1, no = -1;

  explicit Gates(CaDiCaL::Solver& solver);

  Bit fresh() { return ++variables_; }
  int variables() const { return variables_; }
  void clause(llvm::ArrayRef<Bit> literals);

  Bit both(Bit a, Bit b);
  Bit either(Bit a, Bit b) { return -both(-a, -b); }
  Bit all(llvm::SmallVector<Bit, 1> bits);
  Bit differ(Bit a, Bit b) { return choose(a, -b, b); }
  Bit choose(Bit condition, Bit a, Bit b);

private:
  CaDiCaL::Solver& solver_;
  int variables_ = yes;
  llvm::DenseMap<std::tuple<Bit, Bit, Bit>, Bit> made_;
};

} // namespace lusv::backend
