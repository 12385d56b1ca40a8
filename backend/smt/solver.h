// An incremental solver that speaks IR, so that engines need not speak Z3.
#pragma once

#include "backend/smt/smt.h"
#include "ir/system.h"

namespace lusv::backend {

enum class Answer : uint8_t {
  Sat,
  Unsat,
  Paused, ///< The allowance or the time ran out; asking again goes on from there.
  Unknown ///< The solver cannot decide it.
};

/// The solver gave something that the IR cannot hold, such as an irrational number.
struct Inexpressible : std::runtime_error {
  Inexpressible()
      : std::runtime_error("the solver's answer is not a rational value or an IR term") {}
};

class Solver {
public:
  /// Formulas are values of `formulas`, whose inputs and latches are all free. They must stay
  /// within the theories that `like` uses.
  Solver(Smt& smt, const ir::System& formulas, const ir::System& like);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  void add(ir::Value formula);
  Answer check(llvm::ArrayRef<ir::Value> assuming, Allowance& allowance);

  /// After Sat.
  ir::Scalar value(ir::Value term);
  bool holds(ir::Value formula) { return value(formula).asBool(); }
  /// After Unsat: whether the refutation used this assumption.
  bool needed(ir::Value assumption);

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace lusv::backend
