// The truth of formulas at the worlds of a model, in strong Kleene logic. It looks at each
// subformula at each world once at most, and only where the answer needs it.
#pragma once

#include "ir/system.h"
#include "modal/check/model.h"

#include <llvm/ADT/DenseMap.h>

namespace lusv::modal {

/// In this order, `and` is the least and `or` the greatest.
enum class Truth : uint8_t { False, Open, True };

class KripkeEvaluator {
public:
  /// The model has been closed.
  KripkeEvaluator(const ir::System& system, const KripkeModel& model);

  Truth at(ir::Value formula, uint32_t world);
  /// Makes asking again about any subformula free, at the cost of memory.
  void rememberAll() { isShared_.assign(isShared_.size(), true); }

private:
  struct Frame {
    ir::Value value;
    uint32_t world;
    uint32_t next = 0; ///< The operand or edge to look at.
    Truth truth = Truth::True;
    llvm::ArrayRef<Edge> edges;
  };
  uint32_t home(ir::Value value, uint32_t world) const;
  std::optional<Truth> known(ir::Value value, uint32_t world) const;
  Frame open(ir::Value value, uint32_t world) const;
  bool absorb(Frame& frame, Truth operand) const;

  const ir::System& system_;
  const KripkeModel& model_;
  std::vector<uint32_t> variables_; ///< By input.
  std::vector<bool> isShared_;      ///< Whether a value can be reached twice at one world.
  /// By value, and by a run of 32 worlds: two bits for each, its truth plus 1 or else 0.
  std::vector<llvm::SmallDenseMap<uint32_t, uint64_t, 2>> memory_;
};

} // namespace lusv::modal
