// What must be unsatisfiable for a proof to stand. The checker and the SMT-LIB writer both read
// these, so a certificate holds the conditions that were checked. docs/engines.md argues for them.
#pragma once

#include "ir/proof.h"
#include "ir/system.h"

namespace lusv::backend {

/// A predicate over a state, the inputs, and another state: a conjunction of values at the first
/// state, and of equations between a value at the other state and one at the first.
struct Predicate {
  std::string name;
  std::vector<ir::Value> conjuncts;
  std::vector<std::pair<ir::Value, ir::Value>> equations;
  bool readsInputs = true;
  bool readsOtherState = false;
};

struct PredicateFormula {
  enum Kind : uint8_t { Atom, Not, And, Or, Iff };
  Kind kind = Atom;
  std::vector<PredicateFormula> parts;
  /// An atom's predicate, and the numbered copies of the variables that it is applied to.
  uint32_t predicate = 0, state = 0, inputs = 0, other = 0;
};

/// The premises, with those of the earlier conditions of its group, contradict the denial.
struct VerificationCondition {
  std::string meaning;
  std::vector<PredicateFormula> premises;
  PredicateFormula denial;
};

struct Conditions {
  /// The first predicates.
  enum Fixed : uint8_t { Init, Assume, Trans, Bad };

  std::vector<Predicate> predicates;
  std::vector<std::vector<VerificationCondition>> groups;
  std::vector<ir::Value> latches, inputs; ///< Those that the predicates read.
};

/// A formula that must hold of any state and inputs.
struct Tautology {
  std::string name, meaning;
  ir::Value formula;
};

/// That each of `claims` holds, given `proved`; and that together they exclude the target, if any.
/// Neighbouring claims that are 1-inductive become one. The `tautologies` are those on which a
/// modal target's lowering rests. `assumed`, by value id, leaves
/// the other assumptions out.
Conditions conditionsFor(ir::System& system, llvm::ArrayRef<ir::Claim> proved,
                         llvm::ArrayRef<ir::Claim> claims, const ir::Target* target,
                         llvm::ArrayRef<Tautology> tautologies = {},
                         const std::vector<bool>* assumed = nullptr);

/// Only the first predicates, over all that they and the roots depend on.
Conditions vocabularyFor(ir::System& system, std::vector<ir::Value> roots,
                         const ir::Target& target);

} // namespace lusv::backend
