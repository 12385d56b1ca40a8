// Adds to a property's result why it is so: runs the back end's analyses, and puts what they find
// in the user's terms.
#pragma once

#include "backend/portfolio/scheduler.h"
#include "ir/cancellation.h"
#include "ir/inlined.h"

#include <lusv/check.h>

namespace lusv::detail {

/// Results and systems must stay where they are until the scheduler has run.
class Explainer {
public:
  Explainer(const CheckRequest& request, backend::Scheduler& scheduler,
            std::function<void(const std::string&)> warn, ir::Cancellation cancellation)
      : request_(request), scheduler_(scheduler), warn_(std::move(warn)),
        cancellation_(std::move(cancellation)) {}

  /// Sets the trace, and all that is read from it.
  void reached(ir::System& system, const ir::Target& target, backend::Outcome outcome,
               PropertyResult& result);
  void proved(ir::System& system, const ir::Target& target, const backend::Outcome& outcome,
              PropertyResult& result) const;
  /// Of a proved target. The request is how the model would be verified.
  void cutSets(ir::Inlined& model, const ir::Target& target, backend::VerifyRequest request,
               PropertyResult& result);
  /// The same for all that a core may leave out.
  void cuts(const ir::System& system, const ir::Target& target, backend::VerifyRequest request,
            PropertyResult& result) const;
  /// `proved` are other targets, which no run reaches.
  void unknown(const ir::System& system, const ir::Target& target,
               llvm::ArrayRef<ir::Target> proved, PropertyResult& result) const;

private:
  std::shared_ptr<const ir::System> snapshot(ir::System& system);

  std::map<const ir::System*, std::shared_ptr<const ir::System>> snapshots_;
  const CheckRequest& request_;
  backend::Scheduler& scheduler_;
  std::function<void(const std::string&)> warn_;
  ir::Cancellation cancellation_;
};

} // namespace lusv::detail
