// The part of a check that needs no solver: reading the model, and choosing what to verify in it.
#pragma once

#include "backend/portfolio/engine_table.h"
#include "backend/portfolio/request.h"
#include "tools/liblusv/modal_targets.h"

#include <lusv/check.h>

namespace lusv::detail {

class Plan {
public:
  /// Reports what goes wrong, and sets `failure`. Throws ir::Cancelled.
  void make(const Model::Origin& origin, const CheckRequest& request,
            const ir::Cancellation& cancellation);

  /// What the workers are asked about a system. Only the user's targets need more than a verdict.
  backend::VerifyRequest verification(const CheckRequest& request, const ir::System& system,
                                      bool isUsers) const;

  ir::Diagnostics diagnostics;
  Failure failure = Failure::None;
  backend::EngineSelection engines;
  std::optional<Model> model;
  /// The user's nodes; then, with Root::asCallee, each callee that differs from all of those.
  std::deque<backend::Subject> subjects;
  size_t usersNodes = 0;
  std::string debugText;

private:
  void chooseTargets(const CheckRequest& request, const ModalTargets& modal);
  void addDefinitions();
  void addCallees();
};

} // namespace lusv::detail
