// A strategy in the making. Outputs start at zero, and then each patch in turn sets some of them
// anew, where the duties that it is for are broken. So outputs that have nothing to do with each
// other cost the sum of their cases, and not the product.
#pragma once

#include "backend/realize/arena.h"

namespace lusv::backend {

class Patches {
public:
  struct Patch {
    std::vector<std::pair<ir::Value, ir::Value>> terms; ///< By output; they may read other outputs.
    std::vector<ir::Value> duties;
    bool avoidsLosing = false; ///< Then each avoidance that reads its outputs counts as its duty.
  };

  Patches(Arena& arena, const Part& part);

  void add(Patch patch);
  /// A duty to stay out of a losing set at the next step.
  void addAvoidance(ir::Value duty);
  /// How many patches set this output.
  size_t count(ir::Value output) const { return counts_.lookup(output); }

  /// For a solver. These only grow, and constrain only unknowns of their own.
  llvm::ArrayRef<ir::Value> facts() const { return facts_; }
  /// With the facts, that the outputs are the strategy's.
  std::vector<ir::Value> assumptions() const;
  /// For each output, over the latches and the inputs.
  ir::ValueMap terms() const;

private:
  struct Layer {
    Patch patch;
    ir::ValueMap before; ///< What the outputs are when it is applied.
    ir::Value rest;      ///< Stands for the avoidances to come.
  };
  void watch(Layer& layer, ir::Value avoidance);

  ir::System& system_;
  std::vector<ir::Value> outputs_, avoidances_, facts_;
  ir::ValueMap start_, current_;
  std::vector<Layer> layers_;
  llvm::DenseMap<ir::Value, size_t> counts_;
};

} // namespace lusv::backend
