// Makes a game of a node's contract. docs/realizability.md gives the meaning.
#pragma once

#include "ir/game.h"
#include "passes/module/inline.h"

namespace lusv::passes {

struct ContractGame {
  ir::Game game;
  /// If it is not empty, what gives the contract no meaning as a game.
  std::string obstacle;
  /// The same, where that is only a function that the environment is not free to pick, so that a
  /// strategy for all such functions still counts.
  std::string obstacleToLosing;
};

/// With `outputs`, the places of some of its inputs, the node is read as under `--%REALIZABLE`:
/// those are the component's, and the body gives assumptions and guarantees. Gives nothing after
/// reporting an error.
std::optional<ContractGame> makeGame(const ir::Module& module, ir::NodeIndex index,
                                     const std::optional<std::vector<ir::Location>>& outputs,
                                     ir::Diagnostics& diagnostics,
                                     const ir::Cancellation& cancellation);

} // namespace lusv::passes
