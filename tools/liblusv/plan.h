// The part of a check that needs no solver: reading the model, and choosing what to verify in it.
#pragma once

#include "backend/portfolio/engine_table.h"
#include "tools/liblusv/model.h"

#include <lusv/check.h>

namespace lusv::detail {

class Plan {
public:
  /// Reports what goes wrong, and sets `failure`.
  void make(const CheckRequest& request);
  /// The node at the second try's precision, with the same properties chosen.
  lustre::Lowered refine(const CheckRequest& request, const std::string& node) const;

  ir::Diagnostics diagnostics;
  Failure failure = Failure::None;
  backend::EngineSelection engines;
  std::optional<Model> model;
  std::vector<lustre::Lowered> nodes;
  std::string debugText;
};

} // namespace lusv::detail
