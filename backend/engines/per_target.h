// The frame of an engine that looks for one inductive invariant for one target at a time.
#pragma once

#include "backend/engines/engine.h"
#include "backend/smt/decoder.h"

namespace lusv::backend {

/// One target's cone as Z3 terms over one step. Each use of an unknown function is a free input.
struct Slice {
  Slice(Board& board, uint32_t target);

  Theories theories;
  std::vector<ir::Value> latches;
  z3::expr_vector state, next, inputs; ///< Constants, terms and constants.
  z3::expr init, bad;
  z3::expr allowed; ///< The assumptions, and the lemmas that speak of this cone alone.

  /// A formula over `state`, as a value of the board's system.
  ir::Value decode(const z3::expr& formula, ir::System& system) const;
};

class Search {
public:
  enum Status : uint8_t {
Going,
Crawling, ///< Going, so slowly that BMC should have as much work before its next turn.
Proved, Reachable, GaveUp };
  virtual ~Search() = default;
  virtual Status advance() = 0;
  /// After Proved: inductive given the board's lemmas, and excludes the target.
  virtual ir::Value invariant() = 0;
};

using MakeSearch = std::unique_ptr<Search> (*)(Board&, uint32_t target, Allowance);

template <class Kind>
std::unique_ptr<Search> makeSearch(Board& board, uint32_t target, Allowance allowance) {
  return std::make_unique<Kind>(board, target, allowance);
}

/// Gives the open targets turns, and has BMC supply the trace for one that is found reachable.
std::unique_ptr<Engine> perTarget(Board& board, Bmc& bmc, llvm::StringRef name, MakeSearch make);

} // namespace lusv::backend
