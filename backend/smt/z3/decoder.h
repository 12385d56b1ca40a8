// From Z3's formulas back to the IR. Nothing here is trusted: what it gives is checked.
#pragma once

#include "backend/smt/solver.h"
#include "backend/smt/z3/encoder.h"

#include <llvm/ADT/DenseMap.h>

namespace lusv::backend {

/// Rebuilds quantifier-free formulas in a system.
class Decoder {
public:
  Decoder(const Sorts& sorts, ir::System& system) : sorts_(sorts), system_(system) {}

  void bind(const z3::expr& term, ir::Value value);
  ir::Value operator()(const z3::expr& term);

private:
  ir::Value decode(const z3::expr& term, llvm::SmallVector<ir::Value> operands);

  const Sorts& sorts_;
  ir::System& system_;
  llvm::DenseMap<unsigned, ir::Value> values_; ///< By Z3's id, which `alive_` keeps from reuse.
  std::vector<z3::expr> alive_;
};

} // namespace lusv::backend
