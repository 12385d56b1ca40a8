// A builder that simplifies as it goes. Every rewrite keeps the value of the operation exactly, on
// every type that it fires on, and has a name under which it is counted.
#pragma once

#include "ir/system.h"
#include "passes/pass_manager.h"

namespace lusv::passes {

class Folder {
public:
  explicit Folder(ir::System& system, Statistics* statistics = nullptr)
      : system_(system), statistics_(statistics) {}

  /// A value that always equals the operation's.
  ir::Value make(ir::Op op, llvm::ArrayRef<ir::Value> operands, ir::Parameter parameter = {});
  /// For what takes an ir::Make.
  ir::Value operator()(ir::Op op, llvm::ArrayRef<ir::Value> operands, ir::Parameter parameter) {
    return make(op, operands, parameter);
  }
  ir::Value negate(ir::Value value) { return make(ir::Op::Not, value); }
  ir::Value all(llvm::ArrayRef<ir::Value> values) { return junction(ir::Op::And, values); }
  ir::Value any(llvm::ArrayRef<ir::Value> values) { return junction(ir::Op::Or, values); }

private:
  // These give no value where no rewrite applies.
  ir::Value rewrite(ir::Op op, llvm::ArrayRef<ir::Value> operands);
  ir::Value choice(ir::Value condition, ir::Value yes, ir::Value no);
  ir::Value equality(ir::Value a, ir::Value b);
  ir::Value comparison(ir::Op op, ir::Value a, ir::Value b);
  ir::Value arithmetic(ir::Op op, ir::Value a, ir::Value b);
  ir::Value structured(ir::Op op, llvm::ArrayRef<ir::Value> operands, ir::Parameter parameter);
  ir::Value element(ir::Value array, ir::Value index);

  ir::Value junction(ir::Op op, llvm::ArrayRef<ir::Value> operands);
  bool is(ir::Value value, long number) const;
  ir::Value fired(llvm::StringRef rule, ir::Value result);

  ir::System& system_;
  Statistics* statistics_;
};

} // namespace lusv::passes
