// Eliminates "some values of these variables make the formula true", one disjunct at a time: while
// a model of the formula is outside all disjuncts so far, it is generalised to a new one.
#pragma once

#include "backend/smt/solver.h"
#include "ir/translate.h"

namespace lusv::backend {

class Exists {
public:
  enum Form : uint8_t {
    Cubes,    ///< By model-based projection (Komuravelli, Gurfinkel and Chaki, 2014).
    Instances ///< The formula, with terms over its other variables in place of those that go.
  };

  struct Disjunct {
    ir::Value formula;      ///< Reads none of the variables, and implies that they can be found.
    ir::ValueMap witnesses; ///< For an instance, the term for each variable.
  };

  Exists(Smt& smt, ir::System& system, std::vector<ir::Value> variables, ir::Value formula,
         Theories theories, Form form);

  /// One query. Sat adds a disjunct, and Unsat says that they are complete. A `goal` is a further
  /// conjunct of the formula, which may change between calls; what the disjuncts cover already is
  /// not found again. Throws Inexpressible if a model has a value that the IR cannot hold.
  SatResult advance(Allowance& allowance, ir::Value goal = {});
  /// Whether some model of the formula and of these is outside the disjuncts.
  SatResult leavesOut(llvm::ArrayRef<ir::Value> conjuncts, Allowance& allowance) {
    return solver_->check(conjuncts, allowance);
  }

  llvm::ArrayRef<Disjunct> disjuncts() const { return disjuncts_; }
  /// Of the disjuncts from this one on.
  ir::Value disjunction(size_t first = 0) const;

private:
  Disjunct generalise(ir::Value formula);
  Disjunct instance(ir::Value formula, llvm::ArrayRef<ir::Value> terms);

  ir::System& system_;
  std::vector<ir::Value> variables_;
  ir::Value formula_;
  Form form_;
  std::unique_ptr<Solver> solver_;
  std::vector<Disjunct> disjuncts_;
};

} // namespace lusv::backend
