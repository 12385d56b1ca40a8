// A system under construction, in which a stream can be used before its equation is read. Finishing
// puts the values in order, which is also the causality check, scalar by scalar.
#pragma once

#include "frontend/lustre/options.h"
#include "ir/system.h"

#include <llvm/ADT/DenseMap.h>

namespace lusv::lustre {

using ir::Op;
using ir::Value;

class Netlist {
public:
  /// Computes constant expressions, and drops what a constant condition rules out.
  Value make(Op op, llvm::ArrayRef<Value> operands, ir::Parameter parameter = {});
  Value boolean(bool value) { return draft.boolean(value); }
  Value number(ir::Type type, const mpz_class& value) {
    return draft.makeConstant(ir::Scalar::ofInteger(type, value));
  }
  Value negate(Value value) { return make(Op::Not, value); }
  Value both(Value a, Value b) { return make(Op::And, {a, b}); }
  Value implies(Value a, Value b) { return make(Op::Implies, {a, b}); }
  Value choose(Value condition, Value a, Value b) { return make(Op::Ite, {condition, a, b}); }

  /// A stream that define() gives its value. One that never gets any is an input.
  Value declare(ir::Type type, ir::Stream stream);
  void define(Value stream, Value value, const ir::Location& at);
  /// Where the stream was defined, if it has been.
  const ir::Location* definition(Value stream) const;
  /// What the value is another name for, as far as the definitions so far show.
  Value origin(Value value) const;
  /// An unknown that keeps its value throughout a run.
  Value frozen(ir::Type type, ir::Stream stream);
  /// Whether the value is the same at every step by construction.
  bool isRigid(Value value);
  /// Whether a root reads one of the variables at any step. They are in the order of their making,
  /// and no older stream may be defined by them.
  bool reads(llvm::ArrayRef<Value> roots, llvm::ArrayRef<Value> variables) const;

  void assume(Value condition, const ir::Location& at);
  /// Numbers the name if it is taken.
  void addTarget(ir::Target target);

  /// In the JKind dialect the equations on a cycle become assumptions; otherwise it is an error.
  ir::System finish(Dialect dialect, Reporter& reporter) const;

  ir::System draft; ///< Declared streams are inputs here.

private:
  class Scheduler;
  struct Definition {
    Value value;
    ir::Location at;
  };

  llvm::DenseMap<Value, Definition> definitions_;
  std::vector<Value> declared_;
  std::vector<bool> rigid_;
  llvm::StringMap<unsigned> targetNames_;
};

} // namespace lusv::lustre
