// Literals that hold in a model, with linear arithmetic in one form, from which numbers can be
// eliminated. Z3's own witnesses are mere values wherever a bound is strict.
#pragma once

#include "backend/smt/solver.h"

#include <llvm/ADT/SetVector.h>

#include <map>

namespace lusv::backend {

class Cube {
public:
  Cube(ir::System& system, Solver& model) : system_(system), model_(model) {}

  /// Adds literals that imply the formula, which must hold.
  void add(ir::Value formula);
  /// Removes an integer or a real. The literals that are left imply the old ones, with the term
  /// that it gives in the variable's place.
  ir::Value eliminate(ir::Value variable);
  std::vector<ir::Value> literals();

  bool hasCases = false; ///< Some term was made of several bounds on one side.

private:
  /// With no value as a key for the constant.
  using Sum = std::map<ir::Value, mpq_class>;
  /// Of the sum with zero.
  struct Relation {
    enum Kind : uint8_t { AtMost, Below, Equal, Unequal };
    Sum sum;
    Kind kind;
    ir::Type type;
  };
  struct Bound {
    Sum sum;
    bool isStrict;
  };

  const Sum& sumOf(ir::Value term);
  void addComparison(ir::Value comparison);
  void keep(Relation relation);
  mpq_class valueOf(const Sum& sum);
  ir::Value termOf(const Sum& sum, ir::Type type);
  ir::Value literalOf(const Relation& relation);
  void roundBounds(ir::Value integer);
  ir::Value askSolver(ir::Value variable, llvm::ArrayRef<ir::Value> literals);
  ir::Value between(std::array<std::vector<Bound>, 2> bounds, ir::Type type);

  ir::System& system_;
  Solver& model_;
  std::vector<Relation> relations_;
  llvm::SetVector<ir::Value, std::vector<ir::Value>> others_;
  llvm::DenseSet<ir::Value> seen_;
  std::map<ir::Value, Sum> sums_;
};

/// The operands on which a value rests, in the model.
llvm::SmallVector<ir::Value> decisiveOperands(const ir::System& system, Solver& model,
                                              ir::Value value);

} // namespace lusv::backend
