// The search for a model, after CEGARBox (Gore and Kikkert, 2021). A SAT solver picks the boxes and
// diamonds of one world. Each diamond, with the boxes, is then a problem for the next depth; if
// that has no solution, its core becomes a clause here. docs/modal.md says what each axiom adds.
#pragma once

#include "modal/solve/level.h"
#include "modal/solve/solver.h"
#include "modal/solve/worlds.h"

namespace lusv::modal {

class Search {
public:
  Search(const FormulaGraph& graph, bool wantsProof, Control& control);

  Satisfiability run();

  Worlds worlds;
  uint32_t root = 0; ///< If it is satisfiable, the world that shows it.
  std::optional<ProofLog> log;

private:
  /// A world under construction.
  struct Frame {
    Question question;
    std::vector<Demand> reasons; ///< For all of the question but the body of the diamond.
    Entry entry;
    std::optional<uint32_t> world;
    uint32_t lowest = 0;                  ///< The first pending world that it leads to.
    std::vector<Literal> boxes, diamonds; ///< The diamonds that have no successor yet.
  };

  bool has(Axiom axiom) const { return graph_.logic.has(axiom); }
  Level& level(size_t depth);
  Role roleIn(const Frame& frame, uint32_t relation) const;
  std::optional<Demand> banOn(Literal literal, const Frame& parent) const;
  void choose();
  void addSerialDiamonds(Frame& frame) const;
  void expand();
  std::optional<uint32_t> findSuccessor(const Frame& child) const;
  void attach(uint32_t world);
  void finish();
  void learn(const Frame& failed, llvm::ArrayRef<Literal> core);

  const FormulaGraph& graph_;
  Control& control_;
  /// A world may have to loop back to one that is not finished; or constrain the one before it.
  const bool loops_, looksBack_;
  std::optional<Theorems> theorems_;
  std::vector<std::unique_ptr<Level>> levels_;
  std::vector<Frame> stack_;
  std::vector<uint64_t> blame_; ///< By literal: when it was last a diamond that failed.
  uint64_t failures_ = 0;
};

} // namespace lusv::modal
