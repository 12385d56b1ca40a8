// A transition system in SSA form, and the builder for its values. The builder shares equal values
// but never folds. An ill-typed call is the caller's bug, and throws std::logic_error.
#pragma once

#include "ir/store.h"
#include "ir/stream.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

#include <deque>
#include <unordered_map>

namespace lusv::ir {

/// An unknown function. It is the same function at every step of a run.
struct Function {
  std::string name;
  std::vector<Type> parameters;
  Type result;
};

/// Holds at every step of a run, the last included.
struct Assumption {
  Value condition;
  Location location;
};

/// Reached at a step where any of its cases holds.
struct Target {
  enum class Kind : uint8_t {
    Property, ///< The negation of a property: reaching it is a counterexample.
    Reach,    ///< Something that the user wants reached.
  };
  /// What in the source gave rise to it.
  enum class Origin : uint8_t {
    Annotation,
    Generated,
    Assumption,
    Guarantee,
    Ensure,
    SomeMode,
    NonVacuity,
    Modal
  };

  std::string name;
  llvm::SmallVector<Value, 1> cases;
  Kind kind = Kind::Property;
  Location location;
  Origin origin = Origin::Annotation;
  bool isInCallee = false;
};

class System {
public:
  std::string name;
  std::vector<Assumption> assumptions;
  std::vector<Target> targets;

  /// The ids of all values are those below this.
  uint32_t size() const { return store_.size(); }
  Op op(Value value) const { return store_[value].op; }
  Type type(Value value) const { return store_[value].type; }
  /// Stays valid while the system grows. A latch has none: next() is its only edge.
  llvm::ArrayRef<Value> operands(Value value) const { return store_[value].operands; }
  Value operand(Value value, unsigned i) const { return operands(value)[i]; }
  /// Parameter::index of an operation; for an input, latch or wire, its position in that list.
  uint32_t index(Value value) const { return store_[value].index; }
  Parameter parameter(Value value) const { return {type(value), index(value)}; }
  /// The value of a constant, else null. Stays valid while the system grows.
  const Scalar* constant(Value value) const {
    return op(value) == Op::Const ? &constants_[index(value)] : nullptr;
  }

  llvm::ArrayRef<Value> inputs() const { return inputs_.values; }
  llvm::ArrayRef<Value> latches() const { return latches_.values; }
  llvm::ArrayRef<Value> wires() const { return wires_.values; }
  llvm::ArrayRef<Function> functions() const { return functions_; }
  /// A constant, or no value where the latch may start anywhere.
  Value init(Value latch) const { return edges_[index(latch)].init; }
  Value next(Value latch) const { return edges_[index(latch)].next; }
  /// The source of an input, a latch or a wire.
  const Stream& stream(Value value) const;
  /// The input, latch or wire of that name, or no value.
  Value find(llvm::StringRef streamName) const { return byName_.lookup(streamName); }
  std::optional<uint32_t> findFunction(llvm::StringRef functionName) const;

  Value makeConstant(const Scalar& scalar);
  Value boolean(bool value) { return makeConstant(Scalar::boolean(value)); }
  /// `apply`, or any operation from `Not` on.
  Value make(Op op, llvm::ArrayRef<Value> operands, Parameter parameter = {});
  /// The type that make() would give, or the rule that it would break.
  llvm::Expected<Type> typeOf(Op op, llvm::ArrayRef<Value> operands, Parameter parameter) const;
  /// Conjunction and disjunction of any number of values, none included.
  Value all(llvm::ArrayRef<Value> values);
  Value any(llvm::ArrayRef<Value> values);

  /// These three add `#2`, `#3`, ... to a name that is taken.
  Value addInput(Type type, Stream stream);
  Value addLatch(Type type, Stream stream, Value init = {});
  Value addWire(Value value, Stream stream);
  void setInit(Value latch, Value init) { edges_[index(latch)].init = init; }
  void setNext(Value latch, Value next) { edges_[index(latch)].next = next; }
  /// Gives the function's number, for Parameter::index. A name that is taken is numbered too.
  uint32_t addFunction(Function function);

private:
  struct Named {
    std::vector<Value> values;
    std::deque<Stream> streams;
  };
  struct Edges {
    Value init, next;
  };
  struct HashScalar {
    size_t operator()(const Scalar& scalar) const { return scalar.hash(); }
  };
  Value addNamed(Named& list, Op op, Type type, llvm::ArrayRef<Value> operands, Stream stream);

  Store store_;
  Named inputs_, latches_, wires_;
  std::vector<Edges> edges_;
  std::vector<Function> functions_;
  std::deque<Scalar> constants_;
  std::unordered_map<Scalar, Value, HashScalar> byScalar_;
  llvm::StringMap<Value> byName_;
  llvm::StringMap<uint32_t> functionNumbers_;
  llvm::StringMap<unsigned> repeats_, functionRepeats_;
};

} // namespace lusv::ir
