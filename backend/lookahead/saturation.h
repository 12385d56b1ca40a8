// Answers the questions of the bounds for all states, reachable or not, inner ones first.
#pragma once

#include "backend/lookahead/eliminate.h"
#include "backend/lookahead/terrain.h"

namespace lusv::backend {

class Saturation {
public:
  /// Of the questions that there are now.
  explicit Saturation(Terrain& terrain)
      : terrain_(terrain), count_(terrain.bounds.questions().size()) {}

  /// Goes on for that much work. Returns whether all are exact.
  bool advance(uint64_t units);

private:
  void eliminate(Question& question);
  void growLayers(Question& question);

  Terrain& terrain_;
  size_t count_, done_ = 0;
  bool isStuck_ = false; ///< The solver could not answer.

  // For the question in hand.
  std::optional<Elimination> elimination_;
  struct Round {
    Asker outside;  ///< Its models are steps from outside the first `excluded` layers.
    ir::Value ends; ///< The goal, or that a step enters one of the layers of the round before.
    size_t excluded = 0, entered = 0;
  };
  std::optional<Round> round_;
};

} // namespace lusv::backend
