// Inputs that an assumption equates with a term, which no guess would meet. AGREE's connections and
// JKind's cyclic equations are such.
#pragma once

#include "ir/evaluator.h"

#include <llvm/ADT/MapVector.h>

namespace lusv::backend {

class TiedInputs {
public:
  explicit TiedInputs(const ir::System& system);

  bool contains(ir::Value input) const { return terms_.contains(input); }
  auto inputs() const { return llvm::make_first_range(terms_); }
  /// Evaluates the step, and again after giving each such input its term's value, a few times at
  /// most. Returns how often it evaluated. The caller still has to test the assumptions.
  unsigned evaluate(ir::Evaluator& evaluator) const;

private:
  llvm::MapVector<ir::Value, ir::Value> terms_;
};

} // namespace lusv::backend
