// Values in SSA form, and their builder. The builder shares equal values but never folds. An
// ill-typed call is the caller's bug, and throws std::logic_error.
#pragma once

#include "ir/scalar.h"
#include "ir/store.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

#include <deque>
#include <unordered_map>

namespace lusv::ir {

/// It is the same function at every step of a run, and unknown unless it has a definition.
struct Function {
  std::string name;
  std::vector<Type> parameters;
  Type result;
  /// It stands for a recursive call that does not end. A proof holds whatever it gives, and a run
  /// that needs it is no counterexample.
  bool isUndefined = false;
};

/// What a system and a module share. Each adds its own kinds of variable.
class Graph {
public:
  /// The ids of all values are those below this.
  uint32_t size() const { return store_.size(); }
  Op op(Value value) const { return store_[value].op; }
  Type type(Value value) const { return store_[value].type; }
  /// Stays valid while the graph grows. A variable has none.
  llvm::ArrayRef<Value> operands(Value value) const { return store_[value].operands; }
  Value operand(Value value, unsigned i) const { return operands(value)[i]; }
  /// Parameter::index of an operation; for an input, latch or wire, its position in that list.
  uint32_t index(Value value) const { return store_[value].index; }
  Parameter parameter(Value value) const { return {type(value), index(value)}; }
  /// The value of a constant, else null. Stays valid while the graph grows.
  const Scalar* constant(Value value) const {
    return op(value) == Op::Const ? &constants_[index(value)] : nullptr;
  }
  Contents contents(Value value) const { return store_.contents(value); }
  /// Whether it reads a variable that it does not bind, and so has no value of its own.
  bool isOpen(Value value) const { return contents(value).loose != 0 || contents(value).hole; }

  llvm::ArrayRef<Function> functions() const { return functions_; }
  std::optional<uint32_t> findFunction(llvm::StringRef functionName) const;
  /// Gives the function's number, for Parameter::index. Adds `#2`, `#3`, ... to a name that is
  /// taken.
  uint32_t addFunction(Function function);
  /// A term whose bound variable n is parameter n, or no value. Its recursion must end.
  Value definition(uint32_t function) const { return definitions_[function]; }
  void define(uint32_t function, Value body) { definitions_[function] = body; }
  /// Whether the value applies a function that no table can give.
  bool isRecursiveCall(Value value) const {
    return op(value) == Op::Apply &&
           (definition(index(value)) || functions_[index(value)].isUndefined);
  }

  Value makeConstant(const Scalar& scalar);
  Value boolean(bool value) { return makeConstant(Scalar::boolean(value)); }
  /// `apply`, or any operation from `Not` on.
  Value make(Op op, llvm::ArrayRef<Value> operands, Parameter parameter = {});
  /// The type that make() would give, or the rule that it would break.
  llvm::Expected<Type> typeOf(Op op, llvm::ArrayRef<Value> operands, Parameter parameter) const;
  /// Conjunction and disjunction of any number of values, none included.
  Value all(llvm::ArrayRef<Value> values);
  Value any(llvm::ArrayRef<Value> values);

protected:
  Store store_;

private:
  struct HashScalar {
    size_t operator()(const Scalar& scalar) const { return scalar.hash(); }
  };

  std::vector<Function> functions_;
  std::vector<Value> definitions_;
  std::deque<Scalar> constants_;
  std::unordered_map<Scalar, Value, HashScalar> byScalar_;
  llvm::StringMap<uint32_t> functionNumbers_;
  llvm::StringMap<unsigned> functionRepeats_;
};

} // namespace lusv::ir
