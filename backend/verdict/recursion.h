// Finds the guarantees of recursive functions that hold by induction on their measures. A false one
// would contradict its function's definition, and so prove anything. So each is proved with only
// those assumed that are proved too, at the calls that decrease the measure.
#pragma once

#include "backend/portfolio/scheduler.h"
#include "backend/verdict/subject.h"

namespace lusv::backend {

class Recursion {
public:
  using Trusted = std::set<ir::Id>;
  struct Options {
    std::function<VerifyRequest(const ir::System&)> request;
    std::chrono::duration<double> patience; ///< For one round of proofs.
    ir::Cancellation cancellation;
    WarningCallback warning;
  };

  /// Starts at once, and must stay where it is.
  Recursion(const ir::Module& module, Scheduler& scheduler, Options options);

  void await(std::function<void(const Trusted&)> then);

private:
  void startRound();
  void prove(ir::NodeIndex definition);
  void endProof();

  const ir::Module& module_;
  Scheduler& scheduler_;
  Options options_;
  Trusted assumed_, proved_; ///< In this round.
  size_t open_ = 0;
  std::vector<std::function<void(const Trusted&)>> waiting_;
};

} // namespace lusv::backend
