// Gives a solver the definitions of recursive functions, one call at a time (Suter, Köksal and
// Kuncak, 2011). It only ever adds instances of them, so `unsat` holds. Z3's own recursive
// functions can give a wrong `unsat` where a body has a quantifier, and do not stop at a limit of
// work.
#pragma once

#include "backend/smt/solver.h"
#include "backend/smt/z3/encoder.h"

#include <llvm/ADT/MapVector.h>

#include <set>

namespace lusv::backend {

class Unfolder {
public:
  /// Asks the solver under these further assumptions, and gives the model if there is one.
  using Ask = llvm::function_ref<SatResult(const z3::expr_vector&, std::optional<z3::model>&)>;

  Unfolder(z3::context& context, Encoder& encode, const ir::System& system, Theories theories);

  /// Takes note of the calls in a formula that the solver is given.
  z3::expr note(const z3::expr& formula);
  /// A model needs no call that has not been unfolded, unless the answer is `Unknown`.
  /// `Paused` may mean that more has been unfolded.
  SatResult solve(z3::solver& solver, std::optional<z3::model>& model, Ask ask);
  /// For a solver that may have forgotten what it was told.
  void repeat() { told_ = 0; }

private:
  struct Call {
    z3::expr term;
    z3::expr isNeeded;
  };

  bool hasCall(const z3::expr& term);
  void find(const z3::expr& term, const z3::expr& guard,
            std::set<std::pair<unsigned, unsigned>>& seen);
  void unfold(const Call& call);
  void unfoldWhere(llvm::function_ref<bool(size_t age, const Call&)> isChosen);
  void stateForAll(const z3::func_decl& function);

  z3::context& context_;
  std::vector<z3::func_decl> functions_;
  std::map<unsigned, z3::expr> bodies_;                   ///< By the id of the function.
  std::map<unsigned, std::pair<z3::expr, bool>> hasCall_; ///< It keeps the terms, and so their ids.
  std::set<std::pair<unsigned, unsigned>> noted_;
  std::map<unsigned, z3::expr> unfolded_; ///< The body of each call.
  std::set<unsigned> stated_;
  llvm::MapVector<unsigned, Call> open_; ///< The oldest first.
  std::vector<z3::expr> axioms_;
  size_t told_ = 0;
  unsigned rounds_ = 0;
};

} // namespace lusv::backend
