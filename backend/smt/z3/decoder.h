// From Z3's values and formulas back to the IR. Nothing here is trusted: what it gives is checked.
#pragma once

#include "backend/smt/solver.h"
#include "backend/smt/z3/encoder.h"

#include <llvm/ADT/DenseMap.h>

namespace lusv::backend {

/// The value of a term in the model, which is completed where it is silent.
ir::Scalar decodeValue(const z3::model& model, const z3::expr& term, ir::Type type);

/// Rebuilds quantifier-free formulas in a system.
class Decoder {
public:
  explicit Decoder(ir::System& system) : system_(system) {}

  void bind(const z3::expr& term, ir::Value value);
  ir::Value operator()(const z3::expr& term);

private:
  ir::Value decode(const z3::expr& term, llvm::SmallVector<ir::Value> operands);

  ir::System& system_;
  llvm::DenseMap<unsigned, ir::Value> values_; ///< By Z3's id, which `alive_` keeps from reuse.
  std::vector<z3::expr> alive_;
};

} // namespace lusv::backend
