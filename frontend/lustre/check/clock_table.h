// The clocks that a program names: those of its declarations, and those after `when`.
#pragma once

#include "frontend/lustre/check/check.h"

#include <map>

namespace lusv::lustre::checking {

/// Of what reads no stream, and so fits every clock.
constexpr ClockId anyClock = UINT32_MAX;

/// Its functions throw Abandon once they have reported an error.
class ClockTable {
public:
  ClockTable(const Resolution& names, Checked& checked, Reporter& reporter)
      : names_(names), checked_(checked), clocks_(checked.clocks), reporter_(reporter) {}

  /// The input, output, local or ghost that the expression names, or noDecl.
  DeclId streamOf(const Expr& expr) const;
  ClockId declared(DeclId stream);
  /// Of what follows `when`.
  ClockId named(const Expr& clock);
  ClockId sampling(DeclId stream, unsigned value);

  const Clocks::Sampling& operator[](ClockId clock) const { return clocks_.all[clock]; }
  /// Whether each tick of `slow` is one of `fast`.
  bool includes(ClockId fast, ClockId slow) const;
  /// For a message, after "on".
  std::string describe(ClockId clock) const;

private:
  const Resolution& names_;
  const Checked& checked_;
  Clocks& clocks_;
  Reporter& reporter_;
  std::map<std::pair<DeclId, unsigned>, ClockId> known_;
  std::vector<DeclId> open_;
  std::vector<size_t> depths_{0};
};

} // namespace lusv::lustre::checking
