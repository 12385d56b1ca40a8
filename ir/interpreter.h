// The value of a term that has binders or recursive calls, and no input.
#pragma once

#include "ir/evaluator.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace lusv::ir {

/// A binder over the integers is walked outwards from zero. Sums and comparisons say how far the
/// body keeps its value, so a run of equal values costs one evaluation, even if it has no end. Over
/// another type that cannot be listed, a witness is looked for among the term's own values.
class Interpreter {
public:
  /// `decide` is asked about each closed formula that cannot be worked out here.
  Interpreter(Graph& terms, const Oracle& oracle, std::function<std::optional<bool>(Value)> decide)
      : terms_(terms), oracle_(oracle), decide_(std::move(decide)) {}

  /// Nothing if it takes too long, or is not defined.
  std::optional<Scalar> value(Value term);

private:
  /// A value, and how it goes on as the innermost walk does.
  struct Point {
    Scalar value;
    mpz_class slope;                ///< What each further step adds to an integer.
    std::optional<mpz_class> reach; ///< For how many further steps that is so, unless for all.

    void limit(const std::optional<mpz_class>& steps);
  };
  using Result = std::optional<Point>;
  struct Scope {
    std::vector<Point> bound; ///< The innermost first.
    llvm::SmallDenseMap<Value, Result> known{};
  };

  Result evaluate(Value term, Scope& scope);
  Point close(Value term, const Scope& scope);
  Result operation(Value term, Scope& scope);
  Result junction(Value term, Scope& scope);
  Result binder(Value term, const Scope& scope);
  Point strict(Value term, Scalar value, llvm::ArrayRef<Point> operands) const;
  std::optional<Scalar> apply(uint32_t function, const std::vector<Scalar>& arguments);

  Graph& terms_;
  const Oracle& oracle_;
  std::function<std::optional<bool>(Value)> decide_;
  Scope closed_;
  std::map<std::pair<uint32_t, std::vector<Scalar>>, Scalar> calls_;
  uint64_t workLeft_ = 0;
  unsigned depth_ = 0;
};

} // namespace lusv::ir
