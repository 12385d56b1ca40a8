// Decides a modal formula at one step, by adding layers and traps until its bounds agree there.
#pragma once

#include "backend/lookahead/traps.h"
#include "backend/realize/inspection.h"
#include "ir/evaluator.h"

namespace lusv::backend {

/// A search for a run ended with neither a run nor a proof, as it does at a limit of depth.
struct Exhausted {};

class Settler {
public:
  /// Sets the engines to work on a system's one target.
  using Inspect = std::function<std::unique_ptr<Inspection>(ir::System)>;

  Settler(Terrain& terrain, Inspect inspect) : terrain_(terrain), inspect_(std::move(inspect)) {}

  /// At the last step of a run of `system`, which has the terrain's variables and perhaps more.
  /// Throws Stalled, Exhausted or Inexpressible; what it has added by then stays.
  bool holdsAfter(ir::Value formula, const ir::System& system, ir::Trace& run);

private:
  struct World {
    State state;
    std::vector<ir::Scalar> inputs; ///< The values of Terrain::inputs.
  };

  std::deque<World> lastSteps(const ir::System& system, ir::Trace& run, size_t most);
  ir::Evaluator evaluatorOf(llvm::ArrayRef<ir::Value> roots);
  void evaluate(ir::Evaluator& evaluator, const World& world);
  std::optional<bool> truthSoFar(ir::Value formula, const World& world);

  bool holds(ir::Value formula, const World& world);
  Asker stepsFrom(const Question& question, const State& state);
  void settleStep(Question& question, const State& state);
  void settleRuns(Question& question, const State& state);
  void addLayersAlong(Question& question, const std::deque<World>& run);

  Terrain& terrain_;
  Inspect inspect_;
  std::vector<ir::FunctionTable> tables_;
};

} // namespace lusv::backend
