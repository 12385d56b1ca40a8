// The meaning of each operation on concrete values, shared by the folder and the evaluator.
#pragma once

#include "ir/op.h"
#include "ir/scalar.h"

namespace lusv::ir {

/// Whether compute() takes the operation: its result follows from its operands' values alone.
inline bool isComputable(Op op) { return op >= Op::Not && op < Op::Bound && !isModal(op); }

/// The result of a well-typed, computable operation. All of them are total.
Scalar compute(Op op, llvm::ArrayRef<Scalar> operands, Parameter parameter = {});

} // namespace lusv::ir
