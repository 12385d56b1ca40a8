// An engine works on a board in short, resumable slices.
#pragma once

#include "backend/engines/board.h"

namespace lusv::backend {

class Bmc;

class Engine {
public:
  virtual ~Engine() = default;
  /// Makes about one solver query. Returns false if there is nothing to do, at least until the
  /// board changes.
  virtual bool advance() = 0;
};

// An engine that needs base cases or a trace drives `bmc`, which its process's engines share.
std::unique_ptr<Engine> makeBmc(Board& board, Bmc& bmc);
std::unique_ptr<Engine> makeKInduction(Board& board, Bmc& bmc);
std::unique_ptr<Engine> makeBackward(Board& board, Bmc& bmc);
std::unique_ptr<Engine> makePdr(Board& board, Bmc& bmc);
std::unique_ptr<Engine> makeIc3(Board& board, Bmc& bmc);
std::unique_ptr<Engine> makeMiner(Board& board, Bmc& bmc);
std::unique_ptr<Engine> makeSimulation(Board& board, Bmc& bmc);

} // namespace lusv::backend
