// The evaluator's way with binders and recursive calls. It writes a step's known values into the
// term, and interprets that. A value that cannot be listed, such as the array of all squares, stays
// a term, whose elements can still be read.
#pragma once

#include "ir/interpreter.h"
#include "ir/translate.h"

namespace lusv::ir {

class Reducer {
public:
  Reducer(const System& system, Oracle oracle, Decider decider);

  /// Of a closed value, given those of the closed values below it.
  Scalar reduce(Value value, llvm::function_ref<Scalar(Value)> known);
  /// Of the terms that it has kept.
  size_t size() const { return terms_.size(); }

private:
  Value make(Op op, llvm::ArrayRef<Value> operands, Parameter parameter);
  std::optional<bool> decide(Value formula);

  const System& system_;
  Oracle oracle_;
  Decider decider_;
  System terms_;
  Interpreter interpreter_;
  llvm::DenseMap<Value, std::optional<bool>> decided_;
};

} // namespace lusv::ir
