// The worlds built so far. Each is finished, so any later world may point at it.
#pragma once

#include "modal/check/model.h"
#include "modal/solve/graph.h"

namespace lusv::modal {

class Worlds {
public:
  struct World {
    std::vector<Literal> truths; ///< Sorted: every literal that it was built to satisfy.
    std::vector<std::pair<uint32_t, uint32_t>> successors; ///< Relation and world.
  };

  explicit Worlds(const FormulaGraph& graph) : graph_(graph), satisfying_(graph.literals()) {}

  uint32_t add(World world);
  size_t size() const { return worlds_.size(); }
  bool satisfies(uint32_t world, Literal literal) const {
    return llvm::binary_search(worlds_[world].truths, literal);
  }
  /// A recent world that satisfies all of these, if there is one.
  std::optional<uint32_t> find(llvm::ArrayRef<Literal> literals) const;

  /// The worlds that `root` leads to, with it as world 0. `isTotal` makes every proposition of
  /// `written` that a world leaves open false.
  KripkeModel model(uint32_t root, const ir::System& solved, const ir::System& written,
                    bool isTotal) const;

private:
  const FormulaGraph& graph_;
  std::vector<World> worlds_;
  std::vector<std::vector<uint32_t>> satisfying_; ///< By literal.
};

} // namespace lusv::modal
