// Terms that stand apart from any system, so that they can go from one copy of it to another.
#pragma once

#include "ir/proof.h"
#include "ir/system.h"

namespace lusv::backend {

/// Some values with all that they read within a step. A variable is known by its position among
/// the inputs or the latches, and there are no wires.
struct DetachedTerms {
  struct Operation {
    ir::Op op;
    ir::Parameter parameter; ///< For a constant, the index is a position in `constants`.
    uint32_t arity;
  };
  std::vector<Operation> operations; ///< Operands first.
  std::vector<uint32_t> operands;    ///< Of each operation in turn, as positions in `operations`.
  std::vector<ir::Scalar> constants;
  std::vector<uint32_t> roots;
};

DetachedTerms detach(const ir::System& system, llvm::ArrayRef<ir::Value> roots);
/// The roots in a system that has the same variables and functions.
std::vector<ir::Value> attach(ir::System& system, const DetachedTerms& terms);
/// The same, where `variable` supplies each input and latch, in the order that they were made in.
std::vector<ir::Value> attach(ir::System& system, const DetachedTerms& terms,
                              llvm::function_ref<ir::Value(ir::Op, ir::Parameter)> variable);

struct DetachedClaim {
  DetachedTerms terms; ///< Those by which states are compared, and then the formula.
  unsigned k = 1;
  bool comparesStates = false;
};
using DetachedProof = std::vector<DetachedClaim>;

DetachedClaim detachClaim(const ir::System& system, const ir::Claim& claim);
ir::Claim attachClaim(ir::System& system, const DetachedClaim& claim);
DetachedProof detachProof(const ir::System& system, llvm::ArrayRef<ir::Claim> proof);
ir::Proof attachProof(ir::System& system, const DetachedProof& proof);

} // namespace lusv::backend
