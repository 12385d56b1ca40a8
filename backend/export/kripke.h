// The reachable graph of a finite-state system, as Kripke-CNF.
#pragma once

#include "ir/diagnostics.h"
#include "ir/system.h"

namespace lusv::backend {

constexpr size_t mostWorlds = 100'000, mostEdges = 5'000'000;

struct Labelling {
  /// The system's first targets are the propositions, with these numbers.
  std::vector<uint32_t> variables;
  /// Each further target keeps the next steps of the relation with this number.
  std::vector<uint32_t> relations;
  bool rootsAtInitial = false;
};

/// A world is a state with inputs that the assumptions allow. World 0 is an extra root, with an r0
/// edge to every world, or to the first ones. Gives nothing if it reported an error.
std::optional<std::string> kripke(const ir::System& system, const Labelling& labelling,
                                  ir::Diagnostics& diagnostics);

} // namespace lusv::backend
