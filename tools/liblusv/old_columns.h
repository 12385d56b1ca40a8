// The columns in which a trace of version 0.1.0 gives a read out of bounds: by the place of the
// read and the index, as in `out of bounds@4:9/1(3)`. Now it is by the array's rest and the index.
#pragma once

#include "ir/evaluator.h"

namespace lusv::detail {

class OldColumns {
public:
  explicit OldColumns(const ir::System& system) : system_(system) {}

  /// Takes a column if it is one of these. `read` gives its value.
  void add(llvm::StringRef heading, llvm::function_ref<ir::Scalar(ir::Type)> read);
  /// The free values that tell the arrays apart, which such a trace leaves open.
  std::vector<ir::Value> rests() const;
  std::optional<ir::Scalar> find(uint32_t function, llvm::ArrayRef<ir::Scalar> arguments,
                                 const ir::Evaluator& evaluator) const;

private:
  struct Entry {
    ir::Value read;
    ir::Scalar index, result;
  };
  const ir::System& system_;
  std::vector<Entry> entries_;
};

} // namespace lusv::detail
