// Contracts: ghosts, modes and imports become assumptions and guarantees.
#pragma once

#include "frontend/lustre/lower/instantiator.h"

namespace lusv::lustre::lowering {

/// They are added to the node last, after the calls that they make.
struct Duties {
  std::vector<ir::Item> assumptions, guarantees;

  void add(std::optional<ir::Item> item) {
    if (item)
      (item->kind == ir::Item::Assumption ? assumptions : guarantees).push_back(std::move(*item));
  }
};

void lowerContract(const Contract& contract, const Context& context, Duties& duties);
Value mode(const Expr& expr, const Context& context);

} // namespace lusv::lustre::lowering
