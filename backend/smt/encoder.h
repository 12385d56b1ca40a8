// The IR's operations as Z3 terms, with the meanings of docs/ir.md.
#pragma once

#include "ir/system.h"

#include <z3++.h>

namespace lusv::backend {

z3::sort encodeType(z3::context& context, ir::Type type);
z3::expr encodeScalar(z3::context& context, const ir::Scalar& scalar);

/// A symbol that is legal in SMT-LIB, and unique through its prefix, whatever the user's name
/// holds.
std::string symbolFor(const std::string& prefix, llvm::StringRef name);

/// Encodes one step of a system. An input or latch that was not bound becomes a fresh constant.
class Encoder {
public:
  Encoder(z3::context& context, const ir::System& system) : context_(context), system_(system) {}

  void bind(ir::Value value, const z3::expr& term);
  z3::expr operator()(ir::Value value);
  z3::func_decl function(uint32_t number) const;

private:
  z3::expr encode(ir::Value value, const z3::expr_vector& operands) const;

  z3::context& context_;
  const ir::System& system_;
  std::vector<z3::expr> terms_;
};

z3::expr freshConstant(const z3::sort& sort);

/// What decides which solver suits a system.
struct Theories {
  bool arithmetic = false, nonlinear = false, bitVectors = false, floats = false, functions = false;

  static Theories of(const ir::System& system, llvm::ArrayRef<ir::Value> roots);
};

z3::solver makeSolver(z3::context& context, Theories theories);

} // namespace lusv::backend
