#include "backend/smt/gates.h"

#include <cadical.hpp>

namespace lusv::backend {

Gates::Gates(CaDiCaL::Solver& solver) : solver_(solver) {
  // With `factor` on, CaDiCaL would number the variables itself.
  for (const char* option : {"factor", "factorcheck", "lucky", "profile", "phase"})
    solver.set(option, 0);
  solver.set("quiet", 1);
  clause(yes);
}

void Gates::clause(llvm::ArrayRef<Bit> literals) {
  solver_.clause(literals.data(), literals.size());
}

Bit Gates::both(Bit a, Bit b) {
  if (a == no || b == no || a == -b)
    return no;
  if (a == yes || b == yes || a == b)
    return a == yes ? b : a;
  Bit& gate = made_[{std::min(a, b), std::max(a, b), 0}];
  if (gate == 0) {
    gate = fresh();
    clause({-gate, a});
    clause({-gate, b});
    clause({gate, -a, -b});
  }
  return gate;
}

Bit Gates::all(llvm::SmallVector<Bit, 1> bits) {
  llvm::erase(bits, yes);
  if (llvm::is_contained(bits, no))
    return no;
  if (bits.size() <= 2)
    return bits.empty() ? yes : both(bits.front(), bits.back());
  const Bit gate = fresh();
  for (Bit& bit : bits) {
    clause({-gate, bit});
    bit = -bit;
  }
  bits.push_back(gate);
  clause(bits);
  return gate;
}

Bit Gates::choose(Bit condition, Bit a, Bit b) {
  if (condition < 0)
    return choose(-condition, b, a);
  if (condition == yes || a == b)
    return a;
  if (a < 0)
    return -choose(condition, -a, -b);
  if (a == yes || a == condition)
    return either(condition, b);
  if (b == yes || b == -condition)
    return either(-condition, a);
  if (b == no || b == condition)
    return both(condition, a);
  Bit& gate = made_[{condition, a, b}];
  if (gate == 0) {
    gate = fresh();
    for (const int sign : {1, -1}) {
      clause({-condition, -sign * a, sign * gate});
      clause({condition, -sign * b, sign * gate});
    }
  }
  return gate;
}

} // namespace lusv::backend
