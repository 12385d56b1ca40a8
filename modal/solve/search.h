// The search for a model, after CEGARBox (Gore and Kikkert, 2021). A SAT solver picks the boxes and
// diamonds of one world. Each diamond, with the boxes, is then a problem for the next depth; if
// that has no solution, its core becomes a clause here.
#pragma once

#include "modal/solve/level.h"
#include "modal/solve/solver.h"
#include "modal/solve/worlds.h"

namespace lusv::modal {

class Search {
public:
  Search(const FormulaGraph& graph, ProofLog* log, Control& control)
      : worlds(graph), graph_(graph), log_(log), control_(control), marks_(graph.literals()),
        blame_(graph.literals()) {}

  /// If satisfiable, the last of the worlds satisfies the root.
  Satisfiability run();

  Worlds worlds;

private:
  /// A world under construction.
  struct Frame {
    std::vector<Literal> demands;
    Worlds::World world;
    std::vector<Literal> boxes, diamonds; ///< The diamonds that have no successor yet.
    bool hasChosen = false;
  };

  Level& level(size_t depth);
  void choose(Frame& frame, const Level& solved);
  void expand();
  void attach(uint32_t world);
  void learn(const Level& refuted);

  const FormulaGraph& graph_;
  ProofLog* log_;
  Control& control_;
  std::vector<std::unique_ptr<Level>> levels_;
  std::vector<Frame> stack_;
  std::vector<uint32_t> marks_; ///< By literal: the last choice that needed it.
  uint32_t choices_ = 0;
  std::vector<uint32_t> blame_; ///< By literal: when it was last a diamond that failed.
};

} // namespace lusv::modal
