// Whether the proofs of a run mean anything, and what --strict makes of that.
#pragma once

#include "backend/analysis/vacuity.h"
#include "backend/verdict/referee.h"
#include "tools/liblusv/believed.h"

#include <lusv/check.h>

namespace lusv::detail {

class Soundness {
public:
  Soundness(const CheckRequest& request, backend::Scheduler& scheduler,
            const ir::Cancellation& cancellation,
            const std::function<void(const ir::Diagnostic&)>& say);

  /// Starts the searches, beside the proofs. The subject must outlive this.
  void watch(backend::Subject& subject);
  /// With the target's position in the subject's first system. The result must stay where it is.
  void note(const backend::Subject& subject, uint32_t target, const backend::Finding& found,
            PropertyResult& result);
  /// Gives the warnings that are due.
  void report() { vacuity_.report(); }
  /// Once the scheduler has run: marks the results. Gives the objections that are about none.
  std::vector<std::string> conclude();

private:
  struct Proof {
    PropertyResult* result;
    const ir::Inlined* model;
    const ir::System* watched; ///< Null if vacuity is not asked about it.
    uint32_t target;
  };
  const ir::System& withBodies(backend::Subject& subject);
  void judgeVacuity(const Proof& proof) const;
  void object(const Proof& proof) const;

  const CheckRequest& request_;
  ir::Cancellation cancellation_;
  bool isThorough_;
  backend::Vacuity vacuity_;
  BelievedContracts believed_;
  std::vector<Proof> proofs_;
  std::map<const backend::Subject*, const ir::System*> watched_;
  std::deque<ir::System> systems_;
};

} // namespace lusv::detail
