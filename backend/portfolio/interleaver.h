// Interleaves engines in one process. With one job, turns follow Z3's work count, so a run repeats.
// With more they follow the processor's time, which that count tracks poorly.
#pragma once

#include "backend/engines/bmc.h"
#include "backend/engines/engine.h"

namespace lusv::backend {

/// The work so far, as turns measure it.
uint64_t effort(EvidenceStore& store);

class Interleaver {
public:
  Interleaver(EvidenceStore& store, llvm::ArrayRef<std::string> engines, Hints hints = {});

  /// One slice of the engine that has had least of its share. Returns false if none has anything
  /// to do, at least until the store changes.
  bool advance();

private:
  struct Member {
    llvm::StringRef name;
    std::unique_ptr<Engine> engine; ///< Null once it has failed.
    unsigned share;
    uint64_t work = 0; ///< Divided by its share.
    unsigned freeSlices = 0;
  };
  bool advance(Member& member);

  EvidenceStore& store_;
  Bmc bmc_;
  std::vector<Member> members_;
};

} // namespace lusv::backend
