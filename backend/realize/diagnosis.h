// All that a worker says about a game: its verdict, and why an unrealizable one is so.
#pragma once

#include "backend/realize/request.h"
#include "backend/smt/smt.h"

namespace lusv::backend {

struct GameListener {
  llvm::function_ref<void(const GameReply&, bool isFinal)> reply;
  llvm::function_ref<void(const std::string&)> warning;
};

/// Gives no reply if it finds no verdict.
void answerGame(Smt& smt, GameRequest request, GameListener listener);

} // namespace lusv::backend
