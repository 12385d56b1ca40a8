// The portfolio's engines, in this process, on a system that a game or a modal property has given
// rise to.
#pragma once

#include "backend/portfolio/interleaver.h"

namespace lusv::backend {

class Inspection {
public:
  /// Of the system's one target. With no engines named, all run.
  Inspection(Smt& smt, ir::System system, const std::vector<std::string>& engines,
             bool wantsShortTrace);
  Inspection(Smt& smt, passes::Simplified problem, const std::vector<std::string>& engines,
             const Settings& settings, EvidenceStore::Callbacks callbacks);

  /// Works until Smt::work has come to this. Returns false once there is nothing more to do.
  bool advance(uint64_t until);
  Reachability verdict() const {
    return store_.isOpen(0) ? Reachability::Unknown : store_.outcome(0).verdict;
  }
  const Outcome& outcome() const { return store_.outcome(0); }
  DetachedProof proof() { return detachProof(store_.original(), store_.accepted()); }
  const ir::System& system() { return store_.original(); }
  EvidenceStore& store() { return store_; }

private:
  EvidenceStore store_;
  Interleaver interleaver_;
};

} // namespace lusv::backend
