// An incremental solver that speaks IR, so that engines need speak neither Z3 nor CaDiCaL.
#pragma once

#include "backend/smt/smt.h"
#include "backend/smt/theories.h"
#include "ir/trace.h"

namespace lusv::backend {

enum class SatResult : uint8_t {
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

/// Formulas are values of one system, whose inputs and latches are all free.
class Solver {
public:
  /// CaDiCaL for a circuit, else Z3. All formulas must stay within the theories.
  static std::unique_ptr<Solver> make(Smt& smt, ir::System& formulas, Theories theories);
  virtual ~Solver() = default;

  virtual void add(ir::Value formula) = 0;
  virtual SatResult check(llvm::ArrayRef<ir::Value> assuming, Allowance& allowance) = 0;
  /// The same with as much work as it takes. Paused then means that the time ran out.
  /// After `Unknown`: takes the last candidate for a model, if there is one. It may be wrong.
  virtual bool guessModel() { return false; }
  SatResult decide(llvm::ArrayRef<ir::Value> assuming) {
    Allowance unlimited(UINT32_MAX);
    return check(assuming, unlimited);
  }

  /// After Sat.
  virtual ir::Scalar value(ir::Value term) = 0;
  bool holds(ir::Value formula) { return value(formula).asBool(); }
  /// After Sat, for an unknown function that is applied where no value can be asked for.
  virtual ir::FunctionTable table(uint32_t /*function*/) { return {}; }
  /// After Sat, for a formula that holds: literals that hold too, do not read these variables, and
  /// imply that some values of them make it true.
  virtual std::vector<ir::Value> project(ir::Value formula,
                                         llvm::ArrayRef<ir::Value> variables) = 0;

  /// After Sat, for a formula that holds: for each variable, a term over the formula's other ones
  /// that may stand for it. It is the model's value where the solver has no better.
  virtual std::vector<ir::Value> witnesses(ir::Value formula,
                                           llvm::ArrayRef<ir::Value> variables) = 0;

  /// After Unsat: whether the refutation used this assumption.
  virtual bool needed(ir::Value assumption) = 0;
};

std::unique_ptr<Solver> makeSmtSolver(Smt& smt, ir::System& formulas, Theories theories);
std::unique_ptr<Solver> makeSatSolver(Smt& smt, ir::System& formulas);

} // namespace lusv::backend
