// The values, step by step, that the end of a run depends on.
#pragma once

#include "ir/cancellation.h"
#include "ir/system.h"
#include "ir/trace.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace lusv::backend {

/// Any run that agrees with this one on the variables that matter, and on the unknown functions,
/// gives the goals the same values at its last step.
class Causes {
public:
  Causes(const ir::System& system, llvm::ArrayRef<ir::Value> goals, const ir::Trace& trace,
         const ir::Cancellation& cancellation = {});

  bool matters(ir::Value value, size_t row) const {
    return value.id < matters_[row].size() && matters_[row][value.id];
  }
  /// The operands that fix a value that matters.
  llvm::SmallVector<ir::Value, 3> reasons(ir::Value value, size_t row) const;

private:
  void foldValues(llvm::ArrayRef<ir::Value> cone);

  const ir::System& system_;
  const ir::Trace& trace_;
  std::vector<llvm::BitVector> truths_, matters_; ///< By row, then by value id.
  llvm::DenseSet<ir::Value> unsettled_;           ///< The Booleans with no one truth at some step.
  /// For a value that always equals a constant or one of its operands: nothing, or that operand.
  llvm::DenseMap<ir::Value, llvm::SmallVector<ir::Value, 3>> shortcuts_;
};

} // namespace lusv::backend
