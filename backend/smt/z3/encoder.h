// The IR's operations as Z3 terms, with the meanings of docs/ir.md.
#pragma once

#include "backend/smt/theories.h"
#include "backend/smt/z3/sorts.h"
#include "backend/smt/z3/wrapping.h"

#include <z3++.h>

namespace lusv::backend {

/// Encodes one step of a system. An input or latch that was not bound becomes a fresh constant.
class Encoder {
public:
  /// If the theories have definitions, one that calls nothing replaces its function. The others
  /// are for an Unfolder.
  Encoder(Sorts& sorts, const ir::System& system, Theories theories = {});

  void bind(ir::Value value, const z3::expr& term);
  z3::expr operator()(ir::Value value);
  z3::func_decl function(uint32_t number) const;
  /// Constants for the function's parameters, and its definition over those.
  std::pair<z3::expr_vector, z3::expr> definition(uint32_t number);

  /// That a bit-vector which is encoded as an integer is in range; true for any other variable.
  z3::expr range(ir::Value variable);
  /// The same for those made since the last call. Without these there are only more models, so
  /// `unsat` still holds.
  std::vector<z3::expr> takeRanges() { return std::exchange(ranges_, {}); }

  /// Its terms are to be written as text, where Z3's `map` is not SMT-LIB and does not read back.
  bool isForText = false;

private:
  z3::expr encodeOverChains(ir::Value value, const z3::expr_vector& operands);
  z3::expr encode(ir::Value value, const z3::expr_vector& operands);
  z3::expr structured(ir::Value value, const z3::expr_vector& operands);

  Sorts& sorts_;
  z3::context& context_;
  const ir::System& system_;
  std::optional<Wrapping> wrapping_;
  std::vector<z3::expr> terms_, ranges_;
  std::vector<uint32_t>
      links_; ///< By value id: the longest chain of `ite`s on numbers in its term.
  size_t chainWork_ = 0;
  std::map<uint32_t, z3::expr> macros_; ///< The definitions that call nothing.
};

z3::expr freshConstant(const z3::sort& sort);

z3::solver makeSolver(z3::context& context, Theories theories);

} // namespace lusv::backend
