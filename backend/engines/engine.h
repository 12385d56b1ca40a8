// An engine works on an evidence store in short, resumable slices.
#pragma once

#include "backend/engines/evidence_store.h"

namespace lusv::backend {

class Bmc;

class Engine {
public:
  virtual ~Engine() = default;
  /// Makes about one solver query. Returns false if there is nothing to do, at least until the
  /// store changes.
  virtual bool advance() = 0;
};

// An engine that needs base cases or a trace drives `bmc`, which its process's engines share.
std::unique_ptr<Engine> makeBmc(EvidenceStore& store, Bmc& bmc);
std::unique_ptr<Engine> makeKInduction(EvidenceStore& store, Bmc& bmc);
std::unique_ptr<Engine> makeBackward(EvidenceStore& store, Bmc& bmc);
std::unique_ptr<Engine> makePdr(EvidenceStore& store, Bmc& bmc);
std::unique_ptr<Engine> makeIc3(EvidenceStore& store, Bmc& bmc);
std::unique_ptr<Engine> makeMiner(EvidenceStore& store, Bmc& bmc);
std::unique_ptr<Engine> makeSimulation(EvidenceStore& store, Bmc& bmc);

} // namespace lusv::backend
