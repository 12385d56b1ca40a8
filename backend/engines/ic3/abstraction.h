// One target's cone as IC3 sees it: a state is the truth of some predicates over the latches. On a
// circuit they are the latches' bits, and nothing is lost.
#pragma once

#include "backend/engines/evidence_store.h"
#include "backend/smt/solver.h"
#include "ir/evaluator.h"

#include <llvm/ADT/DenseSet.h>

namespace lusv::backend::ic3 {

/// 2i is predicate i, and 2i + 1 its negation.
using CubeLiteral = uint32_t;
/// A conjunction, in rising order.
using Cube = std::vector<CubeLiteral>;

class Abstraction {
public:
  Abstraction(EvidenceStore& store, uint32_t target);

  size_t literals() const { return now_.size(); }
  ir::Value now(CubeLiteral literal) const { return now_[literal]; }
  ir::Value next(CubeLiteral literal) const { return next_[literal]; }
  /// A formula over the latches, one step later.
  ir::Value later(ir::Value formula);
  /// That the state is outside the cube.
  ir::Value clause(const Cube& cube);
  /// Whether the literal holds initially, if the initial values settle it.
  std::optional<bool> initially(CubeLiteral literal) const { return initially_[literal]; }

  /// The solver's state, as far as it matters to the goals and the assumptions.
  Cube cube(Solver& solver, llvm::ArrayRef<ir::Value> goals);
  /// Returns whether the formula's atom is a new predicate.
  bool addPredicate(ir::Value formula);

  /// The store's lemmas about this cone that have come since the last call.
  std::vector<ir::Value> takeLemmas();
  /// A formula over the latches, in the store's system.
  ir::Value inWhole(ir::Value formula);

  ir::System system; ///< Each use of an unknown function is an input here.
  Theories theories;
  ir::Value init, assumed, bad;
  std::vector<ir::Value> inputs;
  bool dropsIrrelevant = true;

private:
  EvidenceStore& store_;
  std::vector<ir::Value> cone_;
  ir::ValueMap fromWhole_, toWhole_, toNext_;
  size_t lemmasTaken_ = 0;
  std::vector<ir::Value> now_, next_;
  std::vector<std::optional<bool>> initially_;
  std::vector<std::vector<ir::Value>> latchesRead_; ///< By predicate.
  llvm::DenseSet<ir::Value> known_;
  std::optional<ir::Evaluator> evaluator_;
};

} // namespace lusv::backend::ic3
