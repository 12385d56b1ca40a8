// Makes values as a graph does, but computes constant expressions, and drops what a constant
// condition rules out. Lowering and inlining are trusted, so they fold no more than this.
#pragma once

#include "ir/graph.h"

namespace lusv::ir {

class Builder {
public:
  explicit Builder(Graph& graph) : graph_(graph) {}

  Value make(Op op, llvm::ArrayRef<Value> operands, Parameter parameter = {}) const;
  Value boolean(bool value) const { return graph_.boolean(value); }
  Value number(Type type, const mpz_class& value) const {
    return graph_.makeConstant(Scalar::ofInteger(type, value));
  }
  Value negate(Value value) const { return make(Op::Not, value); }
  Value both(Value a, Value b) const { return make(Op::And, {a, b}); }
  Value either(Value a, Value b) const { return make(Op::Or, {a, b}); }
  Value implies(Value a, Value b) const { return make(Op::Implies, {a, b}); }
  Value choose(Value condition, Value a, Value b) const { return make(Op::Ite, {condition, a, b}); }
  /// On any type of number.
  Value less(Value a, Value b, bool isUnsigned = false) const;
  Value atMost(Value a, Value b, bool isUnsigned = false) const;

  bool is(Value value, bool truth) const {
    const Scalar* constant = graph_.constant(value);
    return constant && constant->asBool() == truth;
  }

private:
  Graph& graph_;
};

} // namespace lusv::ir
