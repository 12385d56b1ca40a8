#include "backend/portfolio/decider.h"

#include "backend/portfolio/scheduler.h"
#include "ir/tuning.h"

namespace lusv::backend {

std::optional<bool> decideInWorker(ir::System question) {
  std::optional<bool> truth;
  Scheduler scheduler({.deadline = deadlineIn(tuning::deciderSeconds)});
  scheduler.submit(TruthRequest{std::move(question)}, [&](std::optional<TruthReply> reply) {
    truth = reply ? reply->truth : std::nullopt;
  });
  return llvm::errorToBool(scheduler.run()) ? std::nullopt : truth;
}

} // namespace lusv::backend
