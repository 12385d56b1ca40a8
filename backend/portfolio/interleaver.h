// Interleaves engines in one process. Turns follow Z3's work count, never the clock, so a run
// repeats.
#pragma once

#include "backend/engines/bmc.h"
#include "backend/engines/engine.h"

namespace lusv::backend {

class Interleaver {
public:
  Interleaver(EvidenceStore& store, llvm::ArrayRef<std::string> engines);

  /// One slice of the engine that has had least of its share. Returns false if none has anything
  /// to do, at least until the store changes.
  bool advance();

private:
  struct Member {
    llvm::StringRef name;
    std::unique_ptr<Engine> engine; ///< Null once it has failed.
    unsigned share;
    uint64_t work = 0; ///< Divided by its share.
  };
  bool advance(Member& member);

  EvidenceStore& store_;
  Bmc bmc_;
  std::vector<Member> members_;
};

} // namespace lusv::backend
