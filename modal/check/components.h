// The edges of a Kripke frame, and the sets of worlds that all lead to each other.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <vector>

namespace lusv::modal {

struct Edge {
  uint32_t from, relation, to;
  friend auto operator<=>(const Edge&, const Edge&) = default;
};

struct Component {
  uint32_t leader; ///< One of its worlds.
  uint32_t rank;   ///< Higher than that of any other that it leads to.
};

/// The strongly connected component of each world.
std::vector<Component> components(uint32_t worlds,
                                  llvm::function_ref<llvm::ArrayRef<Edge>(uint32_t)> edgesFrom);

} // namespace lusv::modal
